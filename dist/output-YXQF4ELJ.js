import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d}from"./chunk-W6ZQY73A.js";import"./chunk-YDA7U3KU.js";import"./chunk-ITWWATPZ.js";export{a as log,d as printReport,c as terminalOf,b as withProgress};
