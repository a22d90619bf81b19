// A report on a noticeboard sheet. It follows `frame.typ`.

// A table too wide for the smallest type goes on in parts, each of which repeats the naming columns.
#let in-parts(sheet) = {
  let naming = sheet.columns.slice(0, sheet.naming)
  let parts = (naming,)
  for column in sheet.columns.slice(sheet.naming) {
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
  let tables = report.tables.map(sheet => (..sheet, columns: sheet.columns.map(with-width)))
  // A heading takes the room of two rows, and the titles of the columns that of one.
  let lines = report.count + tables.map(sheet => if sheet.heading == "" { 1 } else { 3 }).sum(default: 1)
  let room-for-rows(width, height) = (
    height - measure(masthead, width: width).height - measure(key, width: width).height - 14mm
  )
  let size-on-one-page(width, height) = room-for-rows(width, height) / lines / row-height
  let upright-size = upright-room / calc.max(1, ..tables.map(sheet => span(sheet.columns)))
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
    let size = calc.min(wanted, room / calc.max(..tables.map(in-parts).join().map(span)))
    let air = calc.max(0pt, calc.min((on-one-page - size) * row-height / 2, 0.3 * size))
    for sheet in tables {
      if sheet.heading != "" { block(sticky: true, below: 0.6 * size, text(size: 1.15 * size, weight: "bold", fill: accent, sheet.heading)) }
      in-parts(sheet).map(part => drawn(part, size, room, air)).join(pagebreak(weak: true))
    }
  }
  key
}
