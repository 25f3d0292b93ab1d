import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a as u}from"./chunk-E7WXAA3A.js";import{d,e as f,f as h}from"./chunk-Y43T35LU.js";import"./chunk-3EOJTL7Q.js";import"./chunk-HLRIYZI3.js";import"./chunk-7Z5M7XMD.js";import"./chunk-NMMUCOFJ.js";import"./chunk-TOM4M522.js";import"./chunk-EQ4Z6S4E.js";import"./chunk-K6FV33QL.js";import"./chunk-N6S6UGYT.js";import"./chunk-VVIIOYRI.js";import{d as p}from"./chunk-Q3NFVVSS.js";import"./chunk-TKTSOIT2.js";import"./chunk-IBIJN5FW.js";
import"./chunk-7IIYP5CV.js";import"./chunk-U35J5MHT.js";import"./chunk-763UYV4F.js";import"./chunk-MAFKA4QA.js";import"./chunk-CEX4X4LN.js";import"./chunk-33STP2E3.js";import"./chunk-MMOMEMJW.js";import"./chunk-V4ALORTC.js";import"./chunk-F3Q2CUJA.js";import"./chunk-ZGKA54CV.js";import"./chunk-TYWJ3LUF.js";import"./chunk-WAHML27J.js";import"./chunk-LR2E6ULB.js";import"./chunk-5L6Z2BYF.js";import"./chunk-R26C2ZQW.js";
import"./chunk-VUPKGFQE.js";import"./chunk-NZYKCBSG.js";import"./chunk-3O7RSSHC.js";import"./chunk-KTSBXOU7.js";import"./chunk-22IQPGJT.js";import{D as j,M as i,h as l,i as w,z as m}from"./chunk-ITWWATPZ.js";i();j();i();import{writeFileSync as S}from"node:fs";import{join as b}from"node:path";w();function g(e){return JSON.stringify(e.replaceAll("${",()=>"$${"))}function k(e){return`
fixtures:
  account:
    records: 1400
    format: json
    record:
      id: \${index}
      name: \${faker.commerce.productName}
      owner: \${faker.person.fullName}
      summary: \${faker.company.catchPhrase}
      status: active

servers:
  tracker:
    command: ${g(process.execPath)}
    args: [${g(u("demo-server.js"))}, "${e}", "\${fixture.account}"]

canaries:
  - name: first-page
    call: list_projects
    records: { path: $.projects, id: $.id, total: 1400 }
    marker: { path: $.has_more, equals: true }

  - name: one-project
    call: get_project
    args: { id: 1400 }
    expect: { path: $.id, equals: 1400 }
`}function $(e){let t=l();try{let r=b(t.path,"demo.yml");return S(r,k(e)),p(r)}finally{t.remove()}}async function y(e,t,r){let o=await d({suite:$(e)}),s={time:new Date().toISOString(),commit:null};return{snapshot:o,report:f(o,{policy:{kind:t,accept:!1,failOn:"error"},baseline:r,stamp:s})}}async function D(e){e("A project tracker's MCP server is tested on a generated account with 1,400 projects.");let t=await y("1.0.0","push",null),[r]=t.report.findings;if(r)throw new Error(`The demo's first release should be clean, but: ${r.message}`);let o=m(t.report.canaries.length,"canary","canaries");e(`R\
elease 1.0.0 passes its ${o}, and every host shows the model \`has_more: true\`. It becomes the baseline.`),e("Release 1.1.0 adds recent activity to `list_projects`. No call fails, but its pull request gets this:");let{report:s}=await y("1.1.0","pull_request",h(null,t.snapshot,t.report)),a=["growth","marker-lost"].find(n=>!s.findings.some(c=>c.fails&&c.kind===n));if(a)throw new Error(`The demo's second release should fail with a ${a} finding, but it did not.`);return{...s,findings:s.findings.map(
n=>({...n,location:null}))}}export{D as runDemo};
