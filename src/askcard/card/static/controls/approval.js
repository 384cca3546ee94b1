/* Made by `make js`. Do not edit. */
import{asText as C,Button as m,hasText as M,TextBox as E,useImperativeHandle as H,useLayoutEffect as k,useRef as g,useState as v}from"askcard:shell";var y=`.ac-card .ac-arguments {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  margin: 0;
  font-size: var(--ac-sm);

  &:empty {
    display: none;
  }
  /* JupyterLab gives these a fixed share of the width. */
  & :is(dt, dd) {
    width: auto;
    float: none;
    font-weight: inherit;
  }
  & dd {
    flex: 1 1 200px;
    min-width: 0;
    margin: 0;
    padding: 4px 8px;
    border: 1px solid transparent;
    border-radius: 6px;
    outline: 0;
    background: var(--ac-tile);
  }
  &[data-replaced="true"] dd {
    border: 1px dashed var(--ac-edge);
    background: none;
  }
  & :is(pre, .ac-input) {
    max-height: none;
    margin: 0;
    color: inherit;
    font: var(--ac-sm) / 1.45 var(--jp-code-font-family, monospace);
    white-space: pre-wrap;
    word-break: normal;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  /* In the order in which it runs, whatever script a string in it is in. */
  & :is(pre, dt) {
    unicode-bidi: bidi-override;
  }
}
.ac-argument {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px 8px;
  font-weight: 500;

  &[data-short="true"] {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;

    & dt {
      min-width: 6em;
    }
  }
}
.ac-card .ac-gap {
  width: 100%;
  margin: 4px 0;
  border-color: var(--ac-rim);
  background: var(--ac-tint);
  color: var(--ac-accent);
}
.ac-why {
  color: var(--ac-soft);
  white-space: pre-wrap;
}
.ac-warning {
  padding: 6px 10px;
  border: 1px solid var(--ac-danger);
  border-radius: 6px;
  font-size: var(--ac-sm);
}
.ac-edit {
  align-self: start;
}
.ac-always {
  display: flex;
  align-self: start;
  gap: 8px;
  color: var(--ac-soft);
  font-size: var(--ac-sm);
  line-height: 20px;
  cursor: pointer;
}
.ac-decided {
  margin-inline-start: auto;
}
`;import{Fragment as x,jsx as a,jsxs as d}from"askcard:shell";var L=600,O=40,f=12,h=e=>Object.keys(e.edits).length>0,T=e=>e.key==="Enter"&&e.stopPropagation(),A=({lines:e})=>a("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function _({name:e,lines_html:t}){let[n,o]=v(t.length<=O),r=g(null);function i(){r.current?.focus({preventScroll:!0}),o(!0)}return d("div",{class:"ac-argument","data-short":t.length===1,children:[d("dt",{children:[e,t.length>1&&a("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),d("dd",{tabIndex:-1,ref:r,children:[a(A,{lines:n?t:t.slice(0,f)}),!n&&d(x,{children:[a(m,{look:"button ac-gap",text:`${t.length-2*f} more lines here. Show all ${t.length} lines`,onClick:i}),a(A,{lines:t.slice(-f)})]})]})]})}function P({name:e,text:t,state:n,edit:o,ids:r,store:i}){let l=g(null),c=t.replaceAll(`\r
`,`
`);function u(s){let{[e]:b,...w}=n.edits;o({decision:"",edits:s===c?w:{...w,[e]:s}})}let p=Object.hasOwn(n.edits,e);return d("div",{class:"ac-argument",children:[d("div",{"aria-hidden":!0,children:[e,p&&a("span",{class:"ac-caption",children:" · edited"})]}),a(E,{box:l,text:p?n.edits[e]:c,onText:u,onKeyDown:T,readOnly:i.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":r.problem})]})}function j(e){let{view:t,state:n,edit:o,store:r}=e,[i,l]=v(!1),c=i||h(n),u=g(null),p=g(null);return k(()=>p.current?.querySelector("textarea")?.focus(),[i]),H(e.handle,()=>({onKey:(s,b)=>s.key==="Enter"&&(s.ctrlKey||s.metaKey||!b.matches("button"))&&r.remind("Press Approve or Reject")})),d(x,{children:[t.reason&&a("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&a("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&a("div",{class:"ac-caption",children:"It has no arguments."}),a("dl",{class:"ac-arguments",dir:"ltr","data-replaced":h(n),children:t.sections.map(s=>a(_,{...s}))}),c&&d("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:p,children:[a("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(s=>a(P,{...e,...s}))]}),!c&&t.editable.length>0&&a(m,{look:"button ac-edit",text:"Edit",onClick:()=>l(!0)}),a(E,{box:u,text:n.text,onText:s=>o({text:s}),onKeyDown:T,readOnly:r.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),d("label",{class:"ac-always",children:[a("input",{class:"ac-mark",type:"checkbox",checked:n.always,onChange:()=>o({always:!n.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function I(e,t){let[n,o]=v(-1);return k(()=>{let r=0;function i(){clearTimeout(r),o(-1),r=setTimeout(()=>o(e),L)}let l=new AbortController,c=u=>{let p=u.composedPath()[0].closest?.(".ac-card");p&&!p.contains(t.current)&&i()};return document.addEventListener("click",c,{capture:!0,signal:l.signal}),i(),()=>{clearTimeout(r),l.abort()}},[e]),n===e}function K({state:e,store:t,at:n}){let o=g(null),r=!I(n,o)||t.sending,i=l=>async c=>{if(c.detail>1)return;t.edit(n,{decision:l});let u=t.questions.findIndex((p,s)=>!t.isDone(s));u<0?t.send("submit"):(!h(e)||await t.check(n))&&t.go(u)};return d(x,{children:[a(m,{text:"Reject",held:r,onClick:i("Reject")}),a(m,{look:"button ac-primary",text:"Approve",ref:o,held:r,onClick:i("Approve")})]})}var D={mend(e,t){let n=Object.entries(e.edits??{}),o=([i,l])=>typeof l=="string"&&t.editable.some(c=>c.name===i),r=Object.fromEntries(n.filter(o));return{decision:"",always:!1,text:C(e.text),edits:r}},isFilled:e=>e.decision!=="",hasText:e=>M(e)||h(e),summary:e=>e.decision==="Approve"?"To run":"Not to run",Field:j,Accessory:({state:e,problem:t})=>e.decision&&!t?a("span",{class:"ac-badge ac-decided",children:e.decision==="Approve"?"To run":"Not to run"}):null,Actions:K,styles:y},z=D;export{z as default};
