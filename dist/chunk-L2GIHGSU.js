import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a as T,b as P,c as o,d as v,e as Y,f as h,g as S,h as q}from"./chunk-SZXOMT6O.js";import{a as I,b as z,c as B,d as D,e as M,f as R,g as L}from"./chunk-JON5HQAB.js";import{d as C,g as F}from"./chunk-GTDFMLF2.js";import{a as x,b as E,c as _}from"./chunk-RHKOYGGD.js";import{B as p,D as V,M as N,b as U,y as k,z as O}from"./chunk-ITWWATPZ.js";function u(n,t){return{...t,head:`### ${n}

${t.head}`}}function y(n,t){return{...t,head:`<details><summary>${n}</summary>

${t.head}`,foot:`${t.foot}</details>

`}}function j(n,t){return{noun:n,head:"",items:t.filter(Boolean).map(r=>`${r}

`),foot:""}}function J(n,t){return{noun:n,head:"",items:t.map(r=>`- ${o(r)}
`),foot:`
`}}function K({severity:n,kind:t,title:r,effects:i,detail:c,remedy:g,place:d}){let $=o([t,d].filter(Boolean).join(" \xB7 ")),l=`${H[n]} **${o(x(r))}** <sub>${$}</sub>`,m=[c,g].map(o);if(i.length<2){let s=p(...i.map(o),...m);return`- ${l}${s&&`\\
  ${s}`}

`}let f=i.map(s=>`  - ${o(s)}
`).join(""),a=p(...m);return`- ${l}
${f}
${a&&`  ${a}

`}`}function G(n){let t={noun:"finding",head:"",items:n.entries.map(K),foot:""};return n.folded?y(`${n.heading} (${k(n.entries.length)})`,t):u(n.heading,t)}function an(n,t={}){let{runUrl:r,trends:i=!1}=t,c=E(n.findings),{headline:g,nextStep:d,scope:$,notes:l,skipped:m}=B(n,c),f=I(c),a=C(n),s=a.filter(({unchanged:e})=>!e),b=a.filter(e=>e.unchanged),w=R(n);return T([j("line",[`## ${A[n.verdict]} mcp-canary \xB7 ${g}`,d&&`**Next:** ${o(d)}`,p(o($),r&&`${v("See the run",r)}.`)]),j("note",l.map(o).map(
e=>e&&`> ${e}`)),...f.filter(e=>!e.folded).map(G),u("Skipped",J("skip",m)),u("Calls",S(s,i)),u("Prompts",h("score",M(n))),...f.filter(e=>e.folded).map(G),y(O(b.length,"unchanged call"),S(b,i)),y(w.title,h("tool size",w))],t)}var A,H,Q=U(()=>{N();V();P();_();z();Y();q();D();F();L();A={pass:"\u2705",fail:"\u274C",unreachable:"\u{1F50C}",incomplete:"\u26A0\uFE0F"},H={error:"\u274C",warning:"\u26A0\uFE0F",notice:"\u2139\uFE0F"}});export{an as a,Q as b};
