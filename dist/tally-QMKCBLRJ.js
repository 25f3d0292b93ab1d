import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d,e,f}from"./chunk-LWPBZZWP.js";import"./chunk-SXYHVDLN.js";import"./chunk-YE5XLRRB.js";import"./chunk-RH7EO5XB.js";import"./chunk-5TVY3ROT.js";export{a as UNITS,f as acrossVersions,e as hostTotals,d as perThousand,c as readTraffic,b as sizeOf};
