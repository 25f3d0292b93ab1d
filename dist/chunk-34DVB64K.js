import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{M as s}from"./chunk-ITWWATPZ.js";s();var r=class extends Map{#e;constructor(e){super(),this.#e=e}get(e){let t=super.get(e);return t!==void 0&&this.set(e,t),t}set(e,t){return this.delete(e),this.size>=this.#e&&this.delete(this.keys().next().value),super.set(e,t)}};export{r as a};
