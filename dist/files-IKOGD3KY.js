import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b}from"./chunk-YDA7U3KU.js";import"./chunk-ITWWATPZ.js";export{a as writeFormats,b as writeReports};
