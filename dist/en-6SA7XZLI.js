import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a as r,b as t,c as a}from"./chunk-WUQOKBJS.js";import{M as o}from"./chunk-ITWWATPZ.js";o();var n=new r({locale:[a,t]});export{n as faker};
