/* Made by `make js`. Do not edit. */
import{Html as C,useEffect as P,useRef as S,useState as E}from"askcard:shell";import{jsx as l,jsxs as v}from"askcard:shell";var W=90,w=`
.ac-split { display: flex; flex-wrap: wrap; gap: var(--ac-gap) 20px }
.ac-side { display: flex; flex: 2 1 220px; flex-direction: column; gap: var(--ac-gap); min-width: 0;
  container-type: inline-size }
.ac-pane { display: flex; flex: 3 1 280px; flex-direction: column; gap: 4px; min-width: 0; height: 299px;
  padding: 6px 9px 8px; border: 1px solid var(--ac-line); border-radius: 6px }
.ac-pane .ac-caption { flex: none; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.ac-card .ac-pane .ac-shown { flex: 1; min-height: 0; overflow: auto }
.ac-pane [aria-busy="true"] { opacity: .45; transition: opacity 0s .25s }
.ac-card .ac-pane img { max-height: 260px !important }
.ac-pane .ac-hint { margin: auto; color: var(--ac-muted); font-size: var(--ac-sm); text-align: center }`;function x({store:i,at:t,position:e,name:d,children:m}){let a=S(new Map).current,[n,r]=E();P(()=>{if(e===void 0)return;let s=!0;async function u(c){let f=a.get(c)??i.preview(t,c);a.set(c,f);let b={position:c,html:await f};s&&r(b)}let g=setTimeout(u,a.has(e)?0:W,e);return()=>{s=!1,clearTimeout(g)}},[e]);let o=n?.position!==e,h=n?"No preview":o?"Waiting for Python":"Point at an option to see it";return v("div",{class:"ac-split",children:[l("div",{class:"ac-side",children:m}),v("div",{class:"ac-pane",role:"group","aria-label":"Preview",children:[l("div",{class:"ac-caption",children:e===void 0?"Preview":["Preview of ",d]}),n?.html?l(C,{name:"shown",html:n.html,tabIndex:0,"aria-busy":o},n.position):l("div",{class:"ac-hint",children:h})]})]})}import{choice as y,Html as k,useState as F}from"askcard:shell";import{jsx as p}from"askcard:shell";function L({target:i}){let t=i.closest(".ac-option");return t?[...t.parentElement.children].indexOf(t):void 0}var M={...y,styles:w,Field(i){let{store:t,at:e,view:d,state:m}=i,[a,n]=F(),r=s=>n(u=>L(s)??u),o=a??m.picks[0],h=p(k,{name:"label",html:d.options[o??0]?.label_html??""});return p("div",{onFocusIn:r,onPointerMove:r,children:p(x,{store:t,at:e,position:o,name:h,children:p(y.Field,{...i})})})}},_=M;export{_ as default};
