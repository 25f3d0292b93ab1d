import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b}from"./chunk-DNFE7WEK.js";import"./chunk-5TVY3ROT.js";export{a as writeFormats,b as writeReports};
