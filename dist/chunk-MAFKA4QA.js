import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{M as e}from"./chunk-ITWWATPZ.js";e();var t=class extends Error{reason;said;constructor(n,i,o=""){super(i),this.reason=n,this.said=o}};export{t as a};
