import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a as u}from"./chunk-KSMA6N4I.js";import{d,e as f,f as h}from"./chunk-SZL4JFBO.js";import"./chunk-NWYXWJTI.js";import"./chunk-OY7N42VI.js";import"./chunk-LW57IBAK.js";import"./chunk-7BMUXBEA.js";import"./chunk-LGGGVSV2.js";import"./chunk-CCEGJEUA.js";import"./chunk-KQYJABRH.js";import"./chunk-CDHUCZQ5.js";import"./chunk-TITSY2YO.js";import{d as p}from"./chunk-NHD6A74L.js";import"./chunk-YVTKN2BN.js";import"./chunk-YE5XLRRB.js";
import"./chunk-UIKF76ON.js";import"./chunk-XOWCOLYD.js";import"./chunk-AI4THSW2.js";import"./chunk-YHO2M2TF.js";import"./chunk-QT3GPLTL.js";import"./chunk-OMYCPXPR.js";import"./chunk-WLLIS6EZ.js";import"./chunk-D6JZ6EHZ.js";import"./chunk-5LUNCKNC.js";import"./chunk-TALAFU7M.js";import"./chunk-TU4JVAWG.js";import"./chunk-AEGYDNCV.js";import"./chunk-RH7EO5XB.js";import"./chunk-ELKNZMRY.js";import"./chunk-NBRJFHDD.js";
import"./chunk-RDCFUUUK.js";import"./chunk-6UFYIHU7.js";import"./chunk-A6YP6FT2.js";import"./chunk-WHOVJHQT.js";import"./chunk-FAISCP52.js";import{D as j,M as i,h as l,i as w,z as m}from"./chunk-5TVY3ROT.js";i();j();i();import{writeFileSync as S}from"node:fs";import{join as b}from"node:path";w();function g(e){return JSON.stringify(e.replaceAll("${",()=>"$${"))}function k(e){return`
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
