import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d,e,f}from"./chunk-HFTYYB5F.js";import"./chunk-5TVY3ROT.js";f();export{b as aligned,e as page,c as plainCells,d as plainTable,a as wrap};
