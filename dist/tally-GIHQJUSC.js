import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d,e,f}from"./chunk-UA446KA6.js";import"./chunk-C27COK43.js";import"./chunk-IBIJN5FW.js";import"./chunk-LR2E6ULB.js";import"./chunk-ITWWATPZ.js";export{a as UNITS,f as acrossVersions,e as hostTotals,d as perThousand,c as readTraffic,b as sizeOf};
