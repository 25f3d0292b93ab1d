import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{M as t}from"./chunk-ITWWATPZ.js";t();import{fileURLToPath as i}from"node:url";function e(r){return i(new URL(`../dist/${r}`,import.meta.url))}export{e as a};
