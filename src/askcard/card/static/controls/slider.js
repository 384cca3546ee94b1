/* Made by `make js`. Do not edit. */
import{text as n}from"askcard:shell";import{jsx as r,jsxs as o}from"askcard:shell";var u=`
.ac-slider { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px }
.ac-card .ac-slider .ac-input { flex: 1 1 17em; width: auto }
.ac-track { display: flex; flex: 3 1 200px; align-items: center; gap: 8px; color: var(--ac-muted);
  font-size: var(--ac-xs); direction: ltr }
.ac-track input { flex: 1; min-width: 0; height: 24px; margin: 0; accent-color: var(--ac-accent);
  cursor: pointer }
.ac-track [data-set="false"] { appearance: none;
  background: linear-gradient(var(--ac-edge) 0 0) center / 100% 2px no-repeat }
.ac-track [data-set="false"]::-webkit-slider-thumb { opacity: 0 }
.ac-track [data-set="false"]::-moz-range-thumb { opacity: 0 }`,x={...n,styles:u,Field(l){let{view:e,state:a,edit:c,ids:d}=l,t=n.isFilled(a)&&Number.isFinite(Number(a.text)),s=({currentTarget:i})=>c({text:`${i.valueAsNumber}`});function p(i){t||!/^(Arrow|Home)/.test(i.key)||(i.preventDefault(),c({text:`${e.low}`}))}return o("div",{class:"ac-slider",children:[o("div",{class:"ac-track",children:[r("span",{"aria-hidden":!0,children:e.low}),r("input",{type:"range",min:e.low,max:e.high,step:e.step,value:t?Number(a.text):e.low,"data-set":t,"aria-labelledby":d.text,"aria-valuetext":t?a.text:"No value",onInput:s,onClick:t?void 0:s,onKeyDown:p}),r("span",{"aria-hidden":!0,children:e.high})]}),r(n.Field,{...l})]})}},f=x;export{f as default};
