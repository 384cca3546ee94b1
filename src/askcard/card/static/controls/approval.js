/* Made by `make js`. Do not edit. */
import{asText as M,Button as h,hasText as _,TextBox as k,useImperativeHandle as j,useLayoutEffect as T,useRef as g,useState as w}from"askcard:shell";var y=`.ac-card .ac-arguments {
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
`;import{Fragment as f,jsx as n,jsxs as c}from"askcard:shell";var H=600,L=40,v=12,m=e=>Object.keys(e.edits).length>0,A=e=>e.decision==="Reject"?"Not to run":m(e)?"To run as edited":"To run",S=e=>e.key==="Enter"&&e.stopPropagation(),E=({lines:e})=>n("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function O({name:e,lines_html:t}){let[a,r]=w(t.length<=L),i=g(null);function o(){i.current?.focus({preventScroll:!0}),r(!0)}return c("div",{class:"ac-argument","data-short":t.length===1,children:[c("dt",{children:[e,t.length>1&&n("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),c("dd",{tabIndex:-1,ref:i,children:[n(E,{lines:a?t:t.slice(0,v)}),!a&&c(f,{children:[n(h,{look:"button ac-gap",text:`${t.length-2*v} more lines here. Show all ${t.length} lines`,onClick:o}),n(E,{lines:t.slice(-v)})]})]})]})}function P({name:e,text:t,state:a,edit:r,ids:i,store:o}){let d=g(null),l=t.replaceAll(`\r
`,`
`);function u(s){let{[e]:x,...b}=a.edits;r({decision:"",edits:s===l?b:{...b,[e]:s}})}let p=Object.hasOwn(a.edits,e);return c("div",{class:"ac-argument",children:[c("div",{"aria-hidden":!0,children:[e,p&&n("span",{class:"ac-caption",children:" · edited"})]}),n(k,{box:d,text:p?a.edits[e]:l,onText:u,onKeyDown:S,readOnly:o.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":i.problem})]})}function $(e){let{view:t,state:a,edit:r,store:i}=e,[o,d]=w(!1),l=o||m(a),u=g(null),p=g(null);return T(()=>p.current?.querySelector("textarea")?.focus(),[o]),j(e.handle,()=>({onKey:(s,x)=>s.key==="Enter"&&(s.ctrlKey||s.metaKey||!x.matches("button"))&&i.remind("Press Approve or Reject")})),c(f,{children:[t.reason&&n("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&n("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&n("div",{class:"ac-caption",children:"It has no arguments."}),n("dl",{class:"ac-arguments",dir:"ltr","data-replaced":m(a),children:t.sections.map(s=>n(O,{...s}))}),l&&c("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:p,children:[n("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(s=>n(P,{...e,...s}))]}),!l&&t.editable.length>0&&n(h,{look:"button ac-edit",text:"Edit",onClick:()=>d(!0)}),n(k,{box:u,text:a.text,onText:s=>r({text:s}),onKeyDown:S,readOnly:i.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),c("label",{class:"ac-always",children:[n("input",{class:"ac-mark",type:"checkbox",checked:a.always,onChange:()=>r({always:!a.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function I(e,t){let[a,r]=w(-1);return T(()=>{let i=0;function o(){clearTimeout(i),r(-1),i=setTimeout(()=>r(e),H)}let d=new AbortController,l=u=>{let p=u.composedPath()[0].closest?.(".ac-card");p&&!p.contains(t.current)&&o()};return document.addEventListener("click",l,{capture:!0,signal:d.signal}),o(),()=>{clearTimeout(i),d.abort()}},[e]),a===e}function R({state:e,store:t,at:a}){let r=g(null),i=!I(a,r)||t.sending,o=d=>async l=>{if(l.detail>1)return;t.edit(a,{decision:d});let u=t.questions.findIndex((p,s)=>!t.isDone(s));u<0?t.send("submit"):(!m(e)||await t.check(a))&&t.go(u)};return c(f,{children:[n(h,{text:"Reject",held:i,onClick:o("Reject")}),n(h,{look:"button ac-primary",text:"Approve",ref:r,held:i,onClick:o("Approve")})]})}var K={mend(e,t){let a=Object.entries(e.edits??{}),r=([o,d])=>typeof d=="string"&&t.editable.some(l=>l.name===o),i=Object.fromEntries(a.filter(r));return{decision:"",always:!1,text:M(e.text),edits:i}},isFilled:e=>e.decision!=="",hasText:e=>_(e)||m(e),isRefusal:e=>e.decision==="Reject",summary:(e,t)=>c(f,{children:[A(e),t.sections.map(({name:a,lines_html:[r,...i]})=>c("div",{class:"ac-gist",dir:"ltr",children:[`${a}: `,n("span",{dangerouslySetInnerHTML:{__html:`${r}${i.length?" …":""}`}})]})),Object.entries(e.edits).map(([a,r])=>n("div",{class:"ac-gist",dir:"ltr",children:`${a}, as edited: ${r}`}))]}),Field:$,Accessory:({state:e,problem:t})=>e.decision&&!t?n("span",{class:"ac-badge ac-decided",children:A(e)}):null,Actions:R,styles:y},N=K;export{N as default};
