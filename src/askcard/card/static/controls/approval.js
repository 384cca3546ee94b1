/* Made by `make js`. Do not edit. */
import{asText as C,Button as v,hasText as j,isPlainEnter as O,TextBox as M,useImperativeHandle as R,useLayoutEffect as H,useRef as w,useState as x}from"askcard:shell";var k=`.ac-card .ac-arguments {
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
`;import{Fragment as b,jsx as s,jsxs as d}from"askcard:shell";var $=600,I=4,K=40,E=12,y=e=>Object.keys(e.edits).length>0,A=e=>e.decision==="Reject"?"Not to run":y(e)?"To run as edited":"To run",_=e=>e.key==="Enter"&&e.stopPropagation(),L=({text:e})=>["Approve","Reject"].find(t=>t.toLowerCase()===e.trim().toLowerCase()),S=({lines:e})=>s("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function D({name:e,lines_html:t}){let[n,o]=x(t.length<=K),a=w(null);function r(){a.current?.focus({preventScroll:!0}),o(!0)}return d("div",{class:"ac-argument","data-short":t.length===1,children:[d("dt",{children:[e,t.length>1&&s("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),d("dd",{tabIndex:-1,ref:a,children:[s(S,{lines:n?t:t.slice(0,E)}),!n&&d(b,{children:[s(v,{look:"button ac-gap",text:`${t.length-2*E} more lines here. Show all ${t.length} lines`,onClick:r}),s(S,{lines:t.slice(-E)})]})]})]})}function V({name:e,text:t,state:n,edit:o,ids:a,store:r}){let c=w(null),l=t.replaceAll(`\r
`,`
`);function m(h){let{[e]:u,...f}=n.edits;o({decision:"",edits:h===l?f:{...f,[e]:h}})}let p=Object.hasOwn(n.edits,e);return d("div",{class:"ac-argument",children:[d("div",{"aria-hidden":!0,children:[e,p&&s("span",{class:"ac-caption",children:" · edited"})]}),s(M,{box:c,text:p?n.edits[e]:l,onText:m,onKeyDown:_,readOnly:r.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":a.problem})]})}function q({view:e,store:t,at:n}){let o=e.has_secrets?"secrets":"contents",[a,r]=x(""),c=async()=>r(a?"":C(await t.exchange(n,null)));return d(b,{children:[s(v,{look:"button ac-edit",text:`${a?"Hide":"Show"} ${o}`,onClick:c}),a&&s("div",{class:"ac-arguments",dir:"ltr",dangerouslySetInnerHTML:{__html:a}})]})}function z(e){let{view:t,state:n,edit:o,store:a}=e,[r,c]=x(!1),l=r||y(n),m=({name:i})=>!l||!!t.warning||!t.editable.some(g=>g.name===i),p=w(null),h=w(null);H(()=>h.current?.querySelector("textarea")?.focus(),[r]);function u(i){o({text:i});let g=L({text:i});g&&a.remind(`Enter goes to ${g}`)}function f(i){_(i);let g=p.current?.closest(".ac-card")?.querySelector(".ac-button[data-named]");!g||!O(i)||i.isComposing||(i.preventDefault(),o({text:""}),g.focus())}return R(e.handle,()=>({typingTarget:()=>p.current,onKey:(i,g)=>i.key==="Enter"&&(i.ctrlKey||i.metaKey||!g.matches("button"))&&a.remind("Press Approve or Reject")})),d(b,{children:[t.reason&&s("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&s("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&s("div",{class:"ac-caption",children:"It has no arguments."}),s("dl",{class:"ac-arguments",dir:"ltr","data-replaced":y(n),children:t.sections.filter(m).map(i=>s(D,{...i},i.name))}),(t.has_secrets||t.has_objects)&&s(q,{...e},e.at),l&&d("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:h,children:[s("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(i=>s(V,{...e,...i}))]}),!l&&t.editable.length>0&&s(v,{look:"button ac-edit",text:"Edit",onClick:()=>c(!0)}),s(M,{box:p,text:n.text,onText:u,onKeyDown:f,readOnly:a.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),t.can_allow&&d("label",{class:"ac-always",children:[s("input",{class:"ac-mark",type:"checkbox",checked:n.always,onChange:()=>o({always:!n.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function T(e){let t=e.getBoundingClientRect().top,n=t,o=0,a=r=>r.parentElement??r.getRootNode().host;for(let r=a(e);r;r=a(r))n+=r.scrollTop,o=Math.max(o,r.scrollHeight);return{onScreen:t,onPage:n,pageHeight:o}}function N(e){let t=T(e);return()=>{let n=t;t=T(e);let o=a=>Math.abs(t[a]-n[a])>I;return o("onScreen")&&(o("onPage")||o("pageHeight"))}}function F(e,t){let[n,o]=x(-1);return H(()=>{let a=0;function r(){clearTimeout(a),o(-1),a=setTimeout(()=>o(e),$)}let c=t.current?.closest(".ac-card"),l=N(c),m=requestAnimationFrame(function u(){l()&&r(),m=requestAnimationFrame(u)}),p=new AbortController,h=u=>{let f=u.composedPath()[0],i=f.closest?.(".ac-card");i&&i!==c?r():f===t.current&&l()&&(u.stopPropagation(),r())};return document.addEventListener("click",h,{capture:!0,signal:p.signal}),r(),()=>{clearTimeout(a),cancelAnimationFrame(m),p.abort()}},[e]),n===e}function B({state:e,store:t,at:n}){let o=w(null),a=!F(n,o)||t.sending,r=L(e),c=l=>async m=>{if(m.detail>1)return;t.edit(n,{decision:l,skipped:!l});let p=t.questions.findIndex((h,u)=>!t.isDone(u));p<0?t.send("submit"):(!y(e)||await t.check(n))&&t.go(p)};return d(b,{children:[t.questions.length>1&&s(v,{text:"Skip",held:a,onClick:c("")}),s(v,{text:"Reject","data-named":r==="Reject"||void 0,held:a,onClick:c("Reject")}),s(v,{look:"button ac-primary",text:"Approve",ref:o,"data-named":r==="Approve"||void 0,held:a,onClick:c("Approve")})]})}var W={mend(e,t){let n=Object.entries(e.edits??{}),o=([r,c])=>typeof c=="string"&&t.editable.some(l=>l.name===r),a=Object.fromEntries(n.filter(o));return{decision:"",always:!1,text:C(e.text),edits:a}},isFilled:e=>e.decision!=="",hasText:e=>j(e)||y(e),isRefusal:e=>e.decision==="Reject",summary:(e,t)=>d(b,{children:[A(e),t.sections.map(({name:n,lines_html:[o,...a]})=>d("div",{class:"ac-gist",dir:"ltr",children:[`${n}: `,s("span",{dangerouslySetInnerHTML:{__html:`${o}${a.length?" …":""}`}})]})),Object.entries(e.edits).map(([n,o])=>s("div",{class:"ac-gist",dir:"ltr",children:`${n}, as edited: ${o}`}))]}),Field:z,Accessory:({state:e,problem:t})=>e.decision&&!t?s("span",{class:"ac-badge ac-decided",children:A(e)}):null,Actions:B,styles:k},Q=W;export{Q as default};
