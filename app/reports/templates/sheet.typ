// One table on a noticeboard sheet. It follows `frame.typ`.

// A table too wide for the smallest type goes on in parts, each of which repeats the naming columns.
#let in-parts(columns) = {
  let naming = columns.slice(0, report.naming)
  let parts = (naming,)
  for column in columns.slice(report.naming) {
    if (span(parts.last()) + column.width) * smallest > sideways-room { parts.push(naming) }
    parts.last().push(column)
  }
  parts
}

#let key = {
  set text(size: 9pt, fill: muted)
  set par(spacing: 0.75em, leading: 0.5em)
  for note in report.notes { par(note) }
}

// A picture has a page of its own, and fills it.
#if report.picture != none {
  let picture = report.picture
  set page(paper: "a4", flipped: picture.width > picture.height, margin: margin, footer: footer)
  let svg = picture.svg.replace("<svg ", "<svg font-family='Libertinus Serif' ", count: 1)
  masthead
  block(height: 1fr, image(bytes(svg), format: "svg", width: 100%, height: 100%, fit: "contain"))
}

#context {
  let columns = report.columns.map(with-width)
  let room-for-rows(width, height) = (
    height - measure(masthead, width: width).height - measure(key, width: width).height - 14mm
  )
  let size-on-one-page(width, height) = room-for-rows(width, height) / (report.count + 1) / row-height
  let upright-size = upright-room / span(columns)
  // A short, wide table is also turned, where that lets its type grow.
  let grows-sideways = upright-size < 11pt and size-on-one-page(sideways-room, upright-room) > upright-size * 1.15
  let sideways = report.count > 0 and (upright-size < smallest-upright or grows-sideways)
  let (room, height) = if sideways { (sideways-room, upright-room) } else { (upright-room, sideways-room) }

  // The largest type that keeps the list on one page, if that is still easy to read from the noticeboard.
  let on-one-page = size-on-one-page(room, height)
  let wanted = if on-one-page >= 8.5pt { calc.min(on-one-page, 14pt) } else { 10.5pt }

  set page(paper: "a4", flipped: sideways, margin: margin, footer: footer)
  masthead
  if report.count == 0 {
    block(width: 100%, inset: 10mm, fill: stripe, align(center, report.empty))
  } else {
    let parts = in-parts(columns)
    let size = calc.min(wanted, room / calc.max(..parts.map(span)))
    let air = calc.max(0pt, calc.min((on-one-page - size) * row-height / 2, 0.3 * size))
    parts.map(part => drawn(part, size, room, air)).join(pagebreak(weak: true))
  }
  key
}
