import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b}from"./chunk-QW5RUUKO.js";import"./chunk-5TVY3ROT.js";b();export{a as renderJson};
