/* Made by `make js`. Do not edit. */
import{asText as j,Button as h,hasText as _,isPlainEnter as H,TextBox as T,useImperativeHandle as O,useLayoutEffect as S,useRef as f,useState as y}from"askcard:shell";var E=`.ac-card .ac-arguments {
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
.ac-gist {
  overflow: hidden;
  color: var(--ac-soft);
  font-size: var(--ac-sm);
  font-weight: 400;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.ac-card .ac-step[data-state="rejected"] {
  --ac-glyph: path(
    "M6.2 5 9 7.8 11.8 5 13 6.2 10.2 9 13 11.8 11.8 13 9 10.2 6.2 13 5 11.8 7.8 9 5 6.2z"
  );
  border-color: var(--ac-soft);
  color: var(--ac-soft);
}
`;import{Fragment as b,jsx as a,jsxs as d}from"askcard:shell";var P=600,R=40,x=12,v=e=>Object.keys(e.edits).length>0,A=e=>e.decision==="Reject"?"Not to run":v(e)?"To run as edited":"To run",C=e=>e.key==="Enter"&&e.stopPropagation(),M=({text:e})=>["Approve","Reject"].find(t=>t.toLowerCase()===e.trim().toLowerCase()),k=({lines:e})=>a("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function $({name:e,lines_html:t}){let[n,o]=y(t.length<=R),r=f(null);function s(){r.current?.focus({preventScroll:!0}),o(!0)}return d("div",{class:"ac-argument","data-short":t.length===1,children:[d("dt",{children:[e,t.length>1&&a("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),d("dd",{tabIndex:-1,ref:r,children:[a(k,{lines:n?t:t.slice(0,x)}),!n&&d(b,{children:[a(h,{look:"button ac-gap",text:`${t.length-2*x} more lines here. Show all ${t.length} lines`,onClick:s}),a(k,{lines:t.slice(-x)})]})]})]})}function K({name:e,text:t,state:n,edit:o,ids:r,store:s}){let c=f(null),l=t.replaceAll(`\r
`,`
`);function u(m){let{[e]:w,...i}=n.edits;o({decision:"",edits:m===l?i:{...i,[e]:m}})}let p=Object.hasOwn(n.edits,e);return d("div",{class:"ac-argument",children:[d("div",{"aria-hidden":!0,children:[e,p&&a("span",{class:"ac-caption",children:" · edited"})]}),a(T,{box:c,text:p?n.edits[e]:l,onText:u,onKeyDown:C,readOnly:s.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":r.problem})]})}function I(e){let{view:t,state:n,edit:o,store:r}=e,[s,c]=y(!1),l=s||v(n),u=f(null),p=f(null);S(()=>p.current?.querySelector("textarea")?.focus(),[s]);function m(i){o({text:i});let g=M({text:i});g&&r.remind(`Enter goes to ${g}`)}function w(i){C(i);let g=u.current?.closest(".ac-card")?.querySelector(".ac-button[data-named]");!g||!H(i)||i.isComposing||(i.preventDefault(),o({text:""}),g.focus())}return O(e.handle,()=>({typingTarget:()=>u.current,onKey:(i,g)=>i.key==="Enter"&&(i.ctrlKey||i.metaKey||!g.matches("button"))&&r.remind("Press Approve or Reject")})),d(b,{children:[t.reason&&a("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&a("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&a("div",{class:"ac-caption",children:"It has no arguments."}),a("dl",{class:"ac-arguments",dir:"ltr","data-replaced":v(n),children:t.sections.map(i=>a($,{...i}))}),l&&d("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:p,children:[a("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(i=>a(K,{...e,...i}))]}),!l&&t.editable.length>0&&a(h,{look:"button ac-edit",text:"Edit",onClick:()=>c(!0)}),a(T,{box:u,text:n.text,onText:m,onKeyDown:w,readOnly:r.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),t.can_allow&&d("label",{class:"ac-always",children:[a("input",{class:"ac-mark",type:"checkbox",checked:n.always,onChange:()=>o({always:!n.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function D(e,t){let[n,o]=y(-1);return S(()=>{let r=0;function s(){clearTimeout(r),o(-1),r=setTimeout(()=>o(e),P)}let c=new AbortController,l=u=>{let p=u.composedPath()[0].closest?.(".ac-card");p&&!p.contains(t.current)&&s()};return document.addEventListener("click",l,{capture:!0,signal:c.signal}),s(),()=>{clearTimeout(r),c.abort()}},[e]),n===e}function z({state:e,store:t,at:n}){let o=f(null),r=!D(n,o)||t.sending,s=M(e),c=l=>async u=>{if(u.detail>1)return;t.edit(n,{decision:l,skipped:!l});let p=t.questions.findIndex((m,w)=>!t.isDone(w));p<0?t.send("submit"):(!v(e)||await t.check(n))&&t.go(p)};return d(b,{children:[t.questions.length>1&&a(h,{text:"Skip",held:r,onClick:c("")}),a(h,{text:"Reject","data-named":s==="Reject"||void 0,held:r,onClick:c("Reject")}),a(h,{look:"button ac-primary",text:"Approve",ref:o,"data-named":s==="Approve"||void 0,held:r,onClick:c("Approve")})]})}var V={mend(e,t){let n=Object.entries(e.edits??{}),o=([s,c])=>typeof c=="string"&&t.editable.some(l=>l.name===s),r=Object.fromEntries(n.filter(o));return{decision:"",always:!1,text:j(e.text),edits:r}},isFilled:e=>e.decision!=="",hasText:e=>_(e)||v(e),isRefusal:e=>e.decision==="Reject",summary:(e,t)=>d(b,{children:[A(e),t.sections.map(({name:n,lines_html:[o,...r]})=>d("div",{class:"ac-gist",dir:"ltr",children:[`${n}: `,a("span",{dangerouslySetInnerHTML:{__html:`${o}${r.length?" …":""}`}})]})),Object.entries(e.edits).map(([n,o])=>a("div",{class:"ac-gist",dir:"ltr",children:`${n}, as edited: ${o}`}))]}),Field:I,Accessory:({state:e,problem:t})=>e.decision&&!t?a("span",{class:"ac-badge ac-decided",children:A(e)}):null,Actions:z,styles:E},W=V;export{W as default};
