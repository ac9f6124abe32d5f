"use strict";

// The corpus's text only ever enters the page as text nodes, never as markup.

const IS_A = "is_a";
const DRAWN = { classes: 3, siblings: 9, relations: 9, members: 10 };
const LISTED = 50;
const MATCHES = 10;
const MAX_LABEL = 22;

const byId = (id) => document.getElementById(id);
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/\s+/g, " ").trim();
const address = (term) => "#" + encodeURIComponent(term.text);
const count = (number) => number.toLocaleString("en");

// The graph

const data = JSON.parse(byId("data").textContent);
const terms = new Map();
const predicates = new Map();

function termFor(text) {
  if (!terms.has(text)) terms.set(text, { text, key: fold(text), classes: [], members: [], relations: [] });
  return terms.get(text);
}

for (const [from, predicate, to, score, ...evidence] of data.triples) {
  const triple = { subject: termFor(from), predicate, object: termFor(to), score, evidence };
  triple.subject[predicate === IS_A ? "classes" : "relations"].push(triple);
  triple.object[predicate === IS_A ? "members" : "relations"].push(triple);
  if (!predicates.has(predicate)) predicates.set(predicate, []);
  predicates.get(predicate).push(triple);
}

const degree = (term) => term.classes.length + term.members.length + term.relations.length;
const ranked = [...terms.values()].sort((a, b) => degree(b) - degree(a));

// Siblings that are named like the term come first: "France" before "developing countries" for "Spain".
function siblingsOf(term) {
  const label = term.classes[0]?.object;
  const hasLabel = (member) => member.key.includes([...label.key].slice(0, -1).join("") || label.key);
  const differs = (triple) => hasLabel(triple.subject) !== hasLabel(term);
  return label?.members.filter((triple) => triple.subject !== term).sort((a, b) => differs(a) - differs(b)) ?? [];
}

// The best triple of each predicate, then the second best of each, and so on.
function varied(triples) {
  const seen = new Map();
  const turns = triples.map((triple) => [seen.set(triple.predicate, (seen.get(triple.predicate) ?? 0) + 1).get(triple.predicate), triple]);
  return turns.sort((a, b) => a[0] - b[0]).map(([, triple]) => triple);
}

// Elements

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const link = (term, ...more) => html("a", { href: address(term) }, html("bdi", {}, term.text), ...more);

// The side panel

function marked(sentence, names) {
  const escaped = names.sort((a, b) => b.length - a.length).map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return sentence.split(new RegExp(`(${escaped.join("|")})`, "i")).map((part, i) => (i % 2 ? html("mark", {}, part) : part));
}

function showEvidence(triple) {
  const { subject, predicate, object, score } = triple;
  const quotes = triple.evidence.map((index) => {
    const [text, source] = data.sentences[index];
    const words = marked(text, [subject.text, object.text]);
    return html("blockquote", { dir: "auto" }, ...words, html("small", {}, `Document: ${source}`));
  });
  const title = html("h2", {}, link(subject), html("i", {}, ` ${predicate} `), link(object));
  byId("evidence").replaceChildren(title, html("small", {}, `Score ${score.toFixed(2)}`), ...quotes);
  byId("details").scrollTop = 0;
  for (const edge of document.querySelectorAll(".edge")) edge.classList.toggle("chosen", edge.triple === triple);
}

function rows(triples, start = 0) {
  const shown = triples.slice(start, start + LISTED).map((triple) => {
    const words = html("span", {}, triple.subject.text, html("i", {}, ` ${triple.predicate} `), triple.object.text);
    return html("button", { class: "row", onclick: () => showEvidence(triple) }, words, html("small", {}, triple.score.toFixed(2)));
  });
  const left = triples.length - start - LISTED;
  const onclick = (event) => event.target.replaceWith(...rows(triples, start + LISTED));
  return left > 0 ? [...shown, html("button", { class: "note", onclick }, `${count(left)} more…`)] : shown;
}

function showLists(hint, lists) {
  const sections = Object.entries(lists).filter(([, triples]) => triples.length);
  byId("details").replaceChildren(
    html("div", { id: "evidence" }, html("span", { class: "note" }, hint)),
    ...sections.flatMap(([title, triples]) => [html("h3", {}, `${title} (${count(triples.length)})`), ...rows(triples)]),
  );
}

// The drawing: classes above the term, siblings to its left, relations to its right and members below

const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "650 15px system-ui" });
const shorten = (text) => ([...text].length > MAX_LABEL ? [...text].slice(0, MAX_LABEL - 1).join("") + "…" : text);
const place = (term, x, y) => ({ term, x, y, half: ruler.measureText(shorten(term.text)).width / 2 + 13 });
const spaced = (index, total, step) => (index - (total - 1) / 2) * step;

function drawNode({ term, x, y, half }, kind) {
  const box = svg("rect", { x: x - half, y: y - 15, width: 2 * half, height: 30, rx: 15 });
  const label = svg("text", { x, y }, shorten(term.text));
  return svg("a", { class: `node ${kind}`, href: address(term) }, svg("title", {}, term.text), box, label);
}

function drawEdge(triple, kind, d, label) {
  const onclick = () => showEvidence(triple);
  const onkeydown = (event) => event.key === "Enter" && onclick();
  const title = svg("title", {}, `${triple.subject.text} ${triple.predicate} ${triple.object.text}`);
  const edge = svg("g", { class: `edge ${kind}`, tabindex: 0, role: "button", onclick, onkeydown }, title);
  edge.append(svg("path", { d }), svg("path", { d, class: "target" }));
  if (label) edge.append(svg("text", { x: label.x, y: label.y }, label.text));
  return Object.assign(edge, { triple });
}

function draw(term) {
  const centre = place(term, 0, 0);
  const [edges, nodes] = [[], [drawNode(centre, "centre")]];
  const add = (triple, kind, node, d, label) => {
    edges.push(drawEdge(triple, kind, d, label));
    nodes.push(drawNode(node, kind));
    return node;
  };
  const upright = (a, b) => `M${a.x},${a.y} C${a.x},${(a.y + b.y) / 2} ${b.x},${(a.y + b.y) / 2} ${b.x},${b.y}`;
  const addClass = (triple, below, x, y) => {
    const node = place(triple.object, x, y);
    const bend = y + (below.y - y) / 4;
    const d = x ? `M0,0 C0,${bend} ${x},${bend} ${x},${y}` : upright(below, node);
    return add(triple, "class", node, d, { x: x / 2, y: x ? 0.69 * y : (below.y + y) / 2, text: IS_A });
  };

  const [parent] = term.classes.slice(0, DRAWN.classes).map((triple, i) => addClass(triple, centre, 170 * i, i ? -280 : -200));
  if (parent?.term.classes.length) addClass(parent.term.classes[0], parent, 0, -290);

  siblingsOf(term).slice(0, DRAWN.siblings).forEach((triple, i, all) => {
    const node = place(triple.subject, -310, spaced(i, all.length, 38) - 80);
    add(triple, "sibling", node, `M${node.x},${node.y} C-130,${node.y} -190,${parent.y} ${parent.x},${parent.y}`);
  });

  varied(term.relations).slice(0, DRAWN.relations).forEach((triple, i, all) => {
    const outward = triple.subject === term;
    const node = place(outward ? triple.object : triple.subject, 0, spaced(i, all.length, 38));
    node.x = 280 + node.half;
    const text = outward ? `${shorten(triple.predicate)} →` : `← ${shorten(triple.predicate)}`;
    add(triple, "relation", node, `M0,0 C110,0 70,${node.y} 180,${node.y} H${node.x}`, { x: 210, y: node.y - 9, text });
  });

  term.members.slice(0, DRAWN.members).forEach((triple, i, all) => {
    const node = place(triple.subject, spaced(i, all.length, 82), 205 + 38 * (i % 3));
    add(triple, "member", node, upright(centre, node));
  });

  const height = term.members.length ? 630 : 510;
  return svg("svg", { viewBox: `-450 -320 940 ${height}`, "aria-label": term.text }, ...edges, ...nodes);
}

// Views

function showTerm(term) {
  byId("view").replaceChildren(draw(term));
  const lists = { Classes: term.classes, Relations: term.relations, Members: term.members, Siblings: siblingsOf(term) };
  showLists("Click an edge or a row for its evidence.", lists);
}

function showOverview() {
  const size = (list) => html("small", {}, ` ${count(list.length)}`);
  const labels = ranked.filter((term) => term.members.length).sort((a, b) => b.members.length - a.members.length);
  const classes = labels.slice(0, LISTED).map((term) => link(term, size(term.members)));
  const relations = [...predicates].filter(([name]) => name !== IS_A).sort((a, b) => b[1].length - a[1].length);
  const buttons = relations.map(([name, triples]) =>
    html("button", { onclick: () => showLists("Click a row for its evidence.", { [name]: triples }) }, name, size(triples)));
  const section = (title, kind, chips) => (chips.length ? [html("h3", {}, title), html("div", { class: `chips ${kind}` }, ...chips)] : []);
  byId("view").replaceChildren(...section("Largest classes", "class", classes), ...section("Relations", "relation", buttons));
  showLists(terms.size ? "Search for a term, or pick a class or a relation." : "This graph is empty.", {});
}

function route() {
  const term = terms.get(new URLSearchParams("term=" + location.hash.slice(1)).get("term"));
  byId("matches").replaceChildren();
  document.title = term ? `${term.text} · Knowledge graph` : "Knowledge graph";
  if (term) showTerm(term);
  else showOverview();
}

// Search

function search(typed) {
  const key = fold(typed);
  const closeness = (term) => (term.text === typed.trim()) + (term.key === key) + term.key.startsWith(key);
  return key ? ranked.filter((term) => term.key.includes(key)).sort((a, b) => closeness(b) - closeness(a)).slice(0, MATCHES) : [];
}

byId("search").oninput = ({ target }) => {
  const links = search(target.value).map((term) => link(term, html("small", {}, term.classes[0]?.object.text ?? "")));
  if (target.value.trim() && !links.length) links.push(html("p", { class: "note" }, "The graph has no such term."));
  byId("matches").replaceChildren(...links);
};
byId("search").onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) byId("matches").querySelector("a")?.click();
};
byId("matches").onclick = () => setTimeout(() => byId("matches").replaceChildren());
byId("totals").textContent = `${count(terms.size)} terms, ${count(data.triples.length)} triples`;
addEventListener("hashchange", route);
route();
