// A newsletter, with its short lists in two columns. It follows `frame.typ`.

#set page(paper: "a4", margin: margin, footer: footer)
#set text(size: 10.5pt)
#set par(leading: 0.45em, spacing: 0.6em)

#let aside(words) = text(size: 9pt, fill: muted, words)

#let part-heading(words) = block(
  width: 100%, above: 6mm, below: 3mm, sticky: true, inset: (bottom: 1.8mm), stroke: (bottom: 0.9pt + accent),
  text(size: 15pt, weight: "bold", fill: accent, words),
)

#let listing(each) = {
  if each.title != "" { block(below: 2mm, sticky: true, text(size: 11.5pt, weight: "bold", each.title)) }
  if each.note != "" { block(below: 2mm, sticky: each.items.len() > 0, aside(each.note)) }
  table(
    columns: (auto, 1fr, auto),
    align: (right, left, right),
    stroke: none,
    inset: (x: 0.6mm, y: 1.2mm),
    fill: (_, y) => if calc.even(y) { stripe },
    ..each.items.map(item => (
      aside(item.place),
      [#item.text #aside(item.detail)],
      body-cell((kind: "change", strong: true), item.figure),
    )).flatten().map(cell => table.cell(breakable: false, cell)),
  )
}

#masthead
#for part in report.parts {
  part-heading(part.heading)
  for pair in part.listings.chunks(2) {
    let is-long = pair.any(each => each.items.len() > 14)
    block(breakable: is-long, below: 4mm, grid(columns: (1fr, 1fr), column-gutter: 8mm, ..pair.map(listing)))
  }
  if part.columns.len() > 0 {
    context drawn(part.columns.map(with-width), 10pt, upright-room, 0pt)
  }
  for note in part.notes { par(aside(note)) }
}
#v(2mm)
#for note in report.notes { par(aside(note)) }
