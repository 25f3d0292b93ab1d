import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b}from"./chunk-LP42HX2O.js";import"./chunk-WLLIS6EZ.js";import"./chunk-5TVY3ROT.js";export{b as mergeSnapshots,a as parseShard};
