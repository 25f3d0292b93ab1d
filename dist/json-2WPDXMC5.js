import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b}from"./chunk-DV74CYNX.js";import"./chunk-ITWWATPZ.js";b();export{a as renderJson};
