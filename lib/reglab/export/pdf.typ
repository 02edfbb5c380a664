// Das Layout von Blatt und Lösungen. Es liest die Angaben in `sheet`.
#let hairline = 0.4pt + luma(120)
#let name = (
  sheet.title,
  ..if sheet.group != "" { ("Gruppe " + sheet.group,) },
  ..if sheet.key { ("Lösungen",) },
).join(" · ")

#set document(title: name)
#set text(lang: "de", size: if sheet.key { 9.5pt } else { 11pt })
#set par(spacing: 0.9em)
#set columns(gutter: 8mm)
#set page(
  paper: "a4",
  margin: (x: if sheet.key { 16mm } else { 22mm }, top: 20mm, bottom: 22mm),
  columns: if sheet.key { 2 } else { 1 },
  footer: context grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    text(9pt, if sheet.course == "" { name } else [#sheet.course · #name]),
    text(9pt, counter(page).display((page, pages) => [Seite #page von #pages], both: true)),
  ),
)
#show title: set text(16pt)
#show heading: set text(1em * 0.82)
#show math.equation.where(block: false): box

// Für Aufgabentexte: eine Dezimalzahl und Text in einer Formel, eine abgesetzte Formel, die
// zwischen ihren Teilen umbrechen darf, und eine Tabelle aus Zeilen.
#let num(digits) = digits.split(",").map(part => [#part]).join(math.class("normal", ","))
#let plain(words) = math.class("normal", words)
#let shrink-to-fit(body) = layout(size => {
  let width = measure(body).width
  if width <= size.width { body } else {
    scale(size.width / width * 100%, reflow: true, box(width: width, body))
  }
})
#let equation(..parts) = pad(left: 0.8em, par(leading: 0.9em, hanging-indent: 1.5em, {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  parts.pos().join(sym.zws)
}))
#let numbers(..rows) = context {
  let widest = calc.max(0pt, ..rows.pos().map(row => row.slice(1)).flatten().map(c => measure(c).width))
  block(breakable: false, inset: (left: 0.8em), shrink-to-fit(table(
    columns: (auto, ..(widest + 1.01em,) * (rows.at(0).len() - 1)),
    align: (x, _) => horizon + if x == 0 { left } else { right },
    stroke: (x, y) => (right: if x == 0 { hairline }, bottom: if y == 0 { hairline }),
    inset: (x: 0.5em, y: 0.35em),
    ..rows.pos().flatten(),
  )))
}

// Ein Antwortfeld und eine Aufgabe. Ohne Felder bekommt sie Linien für `essay-points` Punkte.
#let field(label: "", points: 1, options: (), answer: "", tolerance: "", mistakes: ()) = (
  label: label, points: points, options: options,
  answer: answer, tolerance: tolerance, mistakes: mistakes,
)
#let task(title: "", body: [], plot: none, fields: (), essay-points: 0, rubric: (), steps: (), reading: "") = (
  title: title, body: body, plot: plot, fields: fields, rubric: rubric, steps: steps, reading: reading,
  points: (essay-points, ..fields.map(field => field.points), ..rubric.map(array.last)).sum(),
)

#let format-points(count) = if count == 1 [1 Punkt] else [#count Punkte]

// Hält `body` auf einer Seite zusammen, wenn er auf eine passt.
#let keep-together(body, ..options) = context {
  let height = measure(body, width: if sheet.key { 85mm } else { 166mm }).height
  block(breakable: height > 230mm, width: 100%, ..options, body)
}

#let header() = {
  if sheet.course != "" { par(sheet.course) }
  title(name)
  if sheet.due != "" { par[#if sheet.exam [Termin] else [Abgabe]: #sheet.due] }
}

#let statement(task) = {
  task.body
  if task.plot != none {
    image(bytes(task.plot.svg), alt: task.plot.alt, width: if sheet.key { 75mm } else { 95mm })
  }
}

#let task-heading(number, task) = grid(
  columns: (1fr, auto),
  column-gutter: 1em,
  align: bottom,
  heading[Aufgabe #number: #task.title], format-points(task.points),
)

#let answer-field(field) = {
  let label = [#field.label~#text(9pt)[(#field.points~P.)]]
  let checkbox = box(square(size: 3mm, stroke: hairline), baseline: 0.3mm)
  if field.options == () {
    let space = rect(width: 24mm, height: 8mm, stroke: hairline)
    box(width: 47%, grid(columns: (1fr, auto), align: horizon, column-gutter: 1mm, label, space))
  } else {
    let options = field.options.map(option => box[#checkbox~#option]).join(h(1.5em, weak: true))
    box(width: 100%, grid(columns: (47% - 24mm, auto), inset: (y: 2.2mm), align: horizon, pad(right: 1mm, label), options))
  }
}

#let answer-space(task) = if task.fields == () {
  block(above: 9mm, stack(spacing: 8mm, ..(line(length: 100%, stroke: hairline),) * (task.points * 2 - 1)))
} else {
  v(0.3em)
  par(leading: 2mm, task.fields.map(answer-field).join(h(9.8mm, weak: true)))
}

#let exercises(tasks) = {
  let points = tasks.map(task => task.points).sum(default: 0)
  header()
  v(7mm)
  let blank-line = box(width: 1fr, line(length: 100%, stroke: hairline))
  grid(columns: (3fr, 2fr), column-gutter: 6mm, [Name: #blank-line], [Matrikelnummer: #blank-line])
  par[
    #if sheet.exam [Sie haben #points Minuten Zeit.]
    Es gibt #format-points(points). Rechnen Sie auf eigenem Papier und tragen Sie die Ergebnisse
    hier ein. #sheet.rounding
  ]
  if sheet.exam {
    table(
      columns: (auto, ..(1fr,) * tasks.len(), auto),
      align: (x, _) => horizon + if x == 0 { left } else { center },
      rows: (auto, auto, 8mm),
      stroke: hairline,
      [Aufgabe], ..range(tasks.len()).map(i => [#(i + 1)]), [Summe],
      [Punkte], ..tasks.map(task => [#task.points]), [#points],
      [erreicht],
    )
  }
  for (number, task) in tasks.enumerate(start: 1) {
    keep-together(above: 2.2em, {
      task-heading(number, task)
      statement(task)
      answer-space(task)
    })
  }
}

#let results(task) = block(breakable: false, fill: luma(240), inset: 0.6em, grid(
  columns: (1fr, auto, auto),
  column-gutter: 1.2em,
  row-gutter: 0.6em,
  align: (left, right, right),
  ..task.fields.map(field => (field.label, [*#field.answer* #field.tolerance], [#field.points~P.])).flatten(),
  ..task.rubric.map(((criterion, points)) => (grid.cell(colspan: 2, criterion), format-points(points))).flatten(),
))

#let solutions(tasks) = {
  place(top, float: true, scope: "parent", {
    header()
    par[Erzeugt mit dem Startwert #sheet.seed. Wer ihn kennt, kann auch diese Lösungen erzeugen.]
  })
  for (number, task) in tasks.enumerate(start: 1) {
    keep-together(above: 2em, {
      task-heading(number, task)
      statement(task)
      results(task)
    })
    let steps = task.steps.map(keep-together)
    if steps.len() == 1 { steps.first() } else { enum(tight: false, spacing: 1.1em, ..steps) }
    set text(8.5pt)
    let fields-with-mistakes = task.fields.filter(field => field.mistakes != ())
    if fields-with-mistakes != () { block(sticky: true, above: 1.4em, strong[Typische falsche Ergebnisse]) }
    for field in fields-with-mistakes {
      block(breakable: false, spacing: 0.8em, grid(
        columns: (3.8em, 1fr),
        column-gutter: 0.8em,
        row-gutter: 0.55em,
        align: (right, left),
        grid.cell(colspan: 2, align: left, emph(field.label)),
        ..field.mistakes.flatten(),
      ))
    }
    if task.reading != "" { par[Zum Nachlesen: #task.reading] }
  }
}

#let show-tasks(..tasks) = if sheet.key { solutions(tasks.pos()) } else { exercises(tasks.pos()) }
