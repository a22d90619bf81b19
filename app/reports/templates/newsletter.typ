// A newsletter, with its short lists in two columns. It follows `frame.typ`.

#set page(paper: "a4", margin: margin, footer: footer)
#set text(size: 10.5pt)
#set par(leading: 0.45em, spacing: 0.6em)

#let aside(words) = text(size: 9pt, fill: muted, words)

#let part-heading(words) = block(
  width: 100%, above: 6mm, below: 3mm, sticky: true, inset: (bottom: 1.8mm), stroke: (bottom: 0.9pt + accent),
  text(size: 15pt, weight: "bold", fill: accent, words),
)

#let lines(items) = table(
  columns: (auto, 1fr, auto),
  align: (right, left, right),
  stroke: none,
  inset: (x: 0.6mm, y: 1.2mm),
  fill: (_, y) => if calc.even(y) { stripe },
  ..items.map(item => (
    aside(item.place),
    [#item.text #aside(item.detail)],
    body-cell((kind: "change", strong: true), item.figure),
  )).flatten().map(cell => table.cell(breakable: false, cell)),
)

#let side-by-side(cells) = grid(columns: (1fr, 1fr), column-gutter: 8mm, ..cells)
#let is-long(each) = each.items.len() > 10

#let listing(each) = {
  if each.title != "" { block(below: 2mm, sticky: true, text(size: 11.5pt, weight: "bold", each.title)) }
  if each.note != "" { block(below: 2mm, sticky: each.items.len() > 0, aside(each.note)) }
  if is-long(each) { side-by-side(each.items.chunks(calc.ceil(each.items.len() / 2)).map(lines)) } else { lines(each.items) }
}

#masthead
#for part in report.parts {
  part-heading(part.heading)
  for pair in part.listings.filter(each => not is-long(each)).chunks(2) {
    block(breakable: false, below: 4mm, side-by-side(pair.map(listing)))
  }
  for each in part.listings.filter(is-long) { block(breakable: each.items.len() > 50, below: 4mm, listing(each)) }
  if part.columns.len() > 0 {
    context drawn(part.columns.map(with-width), 10pt, upright-room, 0pt)
  }
  for note in part.notes { par(aside(note)) }
}
#v(2mm)
#for note in report.notes { par(aside(note)) }
