import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d}from"./chunk-PPSAYA5E.js";import"./chunk-DNFE7WEK.js";import"./chunk-5TVY3ROT.js";export{a as log,d as printReport,c as terminalOf,b as withProgress};
