import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{g as h}from"./chunk-N6S6UGYT.js";import{b as x}from"./chunk-TKTSOIT2.js";import{f as g}from"./chunk-F3Q2CUJA.js";import{M as c,u as d,v as m,w as b}from"./chunk-ITWWATPZ.js";c();import{existsSync as M}from"node:fs";import{join as W}from"node:path";c();import{existsSync as E}from"node:fs";import{join as _}from"node:path";var $=/^(npx|bunx|pnpx|(pnpm|yarn) dlx|npm (exec|x)|bun x)( |$)/,A=/^(uvx|uv tool run|pipx run)( |$)/,N=/^(docker|podman) run /,T=/^(-p|--package|--from|--spec)$/,I=/^--(registry|cache|prefix|python|with|index|index-url|default-index|directory)$/,R=/.(@v?\d+\.\d+\.\d+[\w.+-]*|==\d[\w.+!-]*|[#@][\da-f]{40})$/,k=/^[a-z][\w./:-]*(:v?\d+\.\d[\w.-]*|@sha256:[\da-f]+)$/,O=/^(\.|\/|[A-Za-z]:[/\\]|file:|\$\{PWD\})/;function U(e,t){let n=e.flatMap(r=>/^(--[\w-]+)=(.*)$/.exec(r)?.slice(1)??r),o=(r="")=>T.
test(r)&&(t||r!=="-p"),s=(r="")=>(I.test(r)||r==="-p")&&!o(r);return n.find((r,a)=>!r.startsWith("-")&&!s(n[a-1]))??""}function w({command:e,args:t=[],url:n}){if(e===void 0)return n&&x(n)?void 0:"It is remote.";let s=[e.replace(/^.*[/\\]|\.(cmd|exe)$/gi,""),...t].join(" ");if(N.test(s))return t.some(p=>k.test(p))?void 0:"Its image has no exact version.";let r=$.exec(s)?.[1]??A.exec(s)?.[1];if(r===void 0)return t.some(p=>p.endsWith("@latest"))?"It runs @latest.":void 0;let a=$.test(s),i=U(t.slice(
r.split(" ").length-1),a);return a&&!r.endsWith("dlx")&&["",".bin"].some(p=>E(_("node_modules",p,i)))||O.test(i)||R.test(i)?void 0:"Its package has no exact version."}c();b();var P=/^(?!(true|false|null|yes|no|on|off|y|n)$)([A-Za-z_]|\$(?=\.|$))[\w./-]*$/i,S=/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;function y(e){return P.test(e)?e:JSON.stringify(e).replace(S,t=>`\\u${t.charCodeAt(0).toString(16).padStart(4,"0")}`)}function u(e){if(typeof e=="string")return y(e);if(Array.isArray(e))return`[${e.map(u).join(", ")}]`;if(typeof e!="object"||e===null)return JSON.stringify(e);let t=j(e);return t.length===0?"{}":`{ ${t.join(", ")} }`}function j(e){return Object.entries(
e).flatMap(([t,n])=>n===void 0?[]:`${y(t)}: ${u(n)}`)}function C(e){return e.map(t=>t&&`  ${t}`)}function Z([e,...t]){return[`- ${e}`,...C(t)]}function Q(e,t){return m(d(e.slice(0,2*t)).trim(),t).replaceAll("${","$ {")}var v=1e4,G=/^(PWD|HOME|PATH|USER|RUNNER_\w+|GITHUB_WORKSPACE)$/;async function l(...e){let{status:t,stdout:n}=await h(["git",...e],{timeoutMs:v});return t===0?n.trim():""}async function H(){let e=await l("symbolic-ref","--short","refs/remotes/origin/HEAD");if(e)return e.replace(/^origin\//,"");let[t]=(await l("branch","--list","--format=%(refname:short)","main","master")).split(`
`);return t||await l("branch","--show-current")||"main"}function L(e){let t=g(e).filter(({name:n,fallback:o})=>o===void 0&&!G.test(n));return[...new Set(t.map(({name:n})=>n))].sort()}function z(e){return e.replace(/^GITHUB_/i,"MCP_$&").replaceAll("-","_")}function F(e){return[...e.filter(n=>n.command!==void 0&&w(n)===void 0).length>0&&M("package-lock.json")?["npm ci && npm run build --if-present"]:[],...e.some(({command:n})=>/^uvx?$/.test(n??""))?["pipx install uv"]:[]]}function f(e,t){return t.
map(n=>`
${" ".repeat(e)}${n}`).join("")}async function ae(e){let[t,n]=await Promise.all([l("rev-parse","--show-cdup"),l("rev-parse","--show-prefix")]),o=n?[`working-directory: ${u(n.replace(/\/$/,""))}`]:[],s=F(e).map(i=>`- run: ${i}${f(8,o)}`),r=L(e).map(i=>`${i}: \${{ secrets.${z(i)} }}`),a=`name: MCP canary

on:
  pull_request:
    # The label canary-accept waives a change in size, so labels start a run too.
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    branches: [${u(await H())}]
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Take this run as the accepted baseline
        type: boolean
        default: false

permissions:
  contents: read
  actions: read # to fetch the baseline
  pull-requests: write # to comment
  issues: write # to report a night's failure

jobs:
  canary:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Install and build here whatever the servers need.${f(6,s)}
      - uses: OWNER/mcp-canary@main
        with:
          accept: \${{ inputs.accept || false }}${f(10,o)}${r.length>0?f(8,["env:"]):""}${f(10,r)}
`;return{file:W(t,".github/workflows/mcp-canary.yml"),text:a}}export{w as a,u as b,j as c,C as d,Z as e,Q as f,L as g,z as h,ae as i};
