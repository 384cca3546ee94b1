/* Made by `make js`. Do not edit. */
import{asText as j,Button as w,hasText as H,isPlainEnter as _,TextBox as k,useImperativeHandle as O,useLayoutEffect as S,useRef as h,useState as x}from"askcard:shell";var E=`.ac-card .ac-arguments {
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
`;import{Fragment as b,jsx as a,jsxs as c}from"askcard:shell";var P=600,R=40,y=12,f=e=>Object.keys(e.edits).length>0,A=e=>e.decision==="Reject"?"Not to run":f(e)?"To run as edited":"To run",C=e=>e.key==="Enter"&&e.stopPropagation(),M=({text:e})=>["Approve","Reject"].find(t=>t.toLowerCase()===e.trim().toLowerCase()),T=({lines:e})=>a("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function $({name:e,lines_html:t}){let[n,r]=x(t.length<=R),o=h(null);function s(){o.current?.focus({preventScroll:!0}),r(!0)}return c("div",{class:"ac-argument","data-short":t.length===1,children:[c("dt",{children:[e,t.length>1&&a("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),c("dd",{tabIndex:-1,ref:o,children:[a(T,{lines:n?t:t.slice(0,y)}),!n&&c(b,{children:[a(w,{look:"button ac-gap",text:`${t.length-2*y} more lines here. Show all ${t.length} lines`,onClick:s}),a(T,{lines:t.slice(-y)})]})]})]})}function K({name:e,text:t,state:n,edit:r,ids:o,store:s}){let d=h(null),l=t.replaceAll(`\r
`,`
`);function u(m){let{[e]:v,...i}=n.edits;r({decision:"",edits:m===l?i:{...i,[e]:m}})}let p=Object.hasOwn(n.edits,e);return c("div",{class:"ac-argument",children:[c("div",{"aria-hidden":!0,children:[e,p&&a("span",{class:"ac-caption",children:" · edited"})]}),a(k,{box:d,text:p?n.edits[e]:l,onText:u,onKeyDown:C,readOnly:s.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":o.problem})]})}function I(e){let{view:t,state:n,edit:r,store:o}=e,[s,d]=x(!1),l=s||f(n),u=h(null),p=h(null);S(()=>p.current?.querySelector("textarea")?.focus(),[s]);function m(i){r({text:i});let g=M({text:i});g&&o.remind(`Enter goes to ${g}`)}function v(i){C(i);let g=u.current?.closest(".ac-card")?.querySelector(".ac-button[data-named]");!g||!_(i)||i.isComposing||(i.preventDefault(),r({text:""}),g.focus())}return O(e.handle,()=>({typingTarget:()=>u.current,onKey:(i,g)=>i.key==="Enter"&&(i.ctrlKey||i.metaKey||!g.matches("button"))&&o.remind("Press Approve or Reject")})),c(b,{children:[t.reason&&a("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&a("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&a("div",{class:"ac-caption",children:"It has no arguments."}),a("dl",{class:"ac-arguments",dir:"ltr","data-replaced":f(n),children:t.sections.map(i=>a($,{...i}))}),l&&c("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:p,children:[a("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(i=>a(K,{...e,...i}))]}),!l&&t.editable.length>0&&a(w,{look:"button ac-edit",text:"Edit",onClick:()=>d(!0)}),a(k,{box:u,text:n.text,onText:m,onKeyDown:v,readOnly:o.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),c("label",{class:"ac-always",children:[a("input",{class:"ac-mark",type:"checkbox",checked:n.always,onChange:()=>r({always:!n.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function D(e,t){let[n,r]=x(-1);return S(()=>{let o=0;function s(){clearTimeout(o),r(-1),o=setTimeout(()=>r(e),P)}let d=new AbortController,l=u=>{let p=u.composedPath()[0].closest?.(".ac-card");p&&!p.contains(t.current)&&s()};return document.addEventListener("click",l,{capture:!0,signal:d.signal}),s(),()=>{clearTimeout(o),d.abort()}},[e]),n===e}function z({state:e,store:t,at:n}){let r=h(null),o=!D(n,r)||t.sending,s=M(e),d=l=>async u=>{if(u.detail>1)return;t.edit(n,{decision:l});let p=t.questions.findIndex((m,v)=>!t.isDone(v));p<0?t.send("submit"):(!f(e)||await t.check(n))&&t.go(p)};return c(b,{children:[a(w,{text:"Reject","data-named":s==="Reject"||void 0,held:o,onClick:d("Reject")}),a(w,{look:"button ac-primary",text:"Approve",ref:r,"data-named":s==="Approve"||void 0,held:o,onClick:d("Approve")})]})}var V={mend(e,t){let n=Object.entries(e.edits??{}),r=([s,d])=>typeof d=="string"&&t.editable.some(l=>l.name===s),o=Object.fromEntries(n.filter(r));return{decision:"",always:!1,text:j(e.text),edits:o}},isFilled:e=>e.decision!=="",hasText:e=>H(e)||f(e),isRefusal:e=>e.decision==="Reject",summary:(e,t)=>c(b,{children:[A(e),t.sections.map(({name:n,lines_html:[r,...o]})=>c("div",{class:"ac-gist",dir:"ltr",children:[`${n}: `,a("span",{dangerouslySetInnerHTML:{__html:`${r}${o.length?" …":""}`}})]})),Object.entries(e.edits).map(([n,r])=>a("div",{class:"ac-gist",dir:"ltr",children:`${n}, as edited: ${r}`}))]}),Field:I,Accessory:({state:e,problem:t})=>e.decision&&!t?a("span",{class:"ac-badge ac-decided",children:A(e)}):null,Actions:z,styles:E},W=V;export{W as default};
