import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d,e,f}from"./chunk-PVAQDPFB.js";import"./chunk-ITWWATPZ.js";f();export{b as aligned,e as page,c as plainCells,d as plainTable,a as wrap};
