import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b}from"./chunk-PNFU6KD6.js";import"./chunk-MMOMEMJW.js";import"./chunk-ITWWATPZ.js";export{b as mergeSnapshots,a as parseShard};
