// The PDF for parents. All of its words come from `letters.py`.
#import "drawings.typ": band, colour, key, line-chart

#let letter = json(bytes(sys.inputs.letter))
#let tones = (
  good: (colour.pine, colour.pine-tint),
  plain: (colour.ink-soft, colour.sand),
  info: (colour.sky, colour.sky-tint),
  warm: (colour.amber, colour.amber-tint),
)
#let bubble = (rest: 10pt, bottom-left: 2pt)
#let soft = text.with(size: 8.5pt, fill: colour.ink-soft)
#let is-long-name = letter.name.clusters().len() > 32
#let english = text.with(lang: "en")

#set document(title: letter.name + " · " + letter.title)
// Typst finds a font for each other script by itself.
#set text(font: ("Noto Sans", "Noto Sans CJK SC"), size: 9.5pt, fill: colour.ink, lang: letter.language)
#set par(leading: if letter.language == "zh" { 0.75em } else { 0.6em }, spacing: 0.75em)
#set page(
  paper: "a4",
  margin: (x: 17mm, top: 14mm, bottom: 19mm),
  footer: context grid(
    columns: (1fr, auto),
    gutter: 12pt,
    soft(letter.machine_made),
    soft[#if not is-long-name [#letter.name · ]Oracy · #counter(page).display("1/1", both: true)],
  ),
)
#show heading.where(level: 1): set text(size: 14pt, fill: colour.pine-deep)
#show heading.where(level: 1): set block(above: 16pt, below: 8pt)
#show heading.where(level: 2): set text(size: 10.5pt, fill: colour.pine)
// A very long word would run off the page.
#show regex("[\p{Latin}\p{Cyrillic}\p{Greek}\d_]{30,}"): word => word.text.clusters().join(sym.zws)

#let head = block(width: 100%, fill: colour.paper, radius: bubble, inset: 14pt, grid(
  columns: (1fr, auto),
  gutter: 12pt,
  {
    text(weight: "bold", fill: colour.pine, size: 10.5pt, letter.title)
    let size = if is-long-name { 14pt } else { 22pt }
    block(above: 10pt, below: 11pt, text(size, weight: 800, fill: colour.pine-deep, letter.name))
    par(letter.facts.join(" · "))
    par(text(weight: "bold", letter.when))
  },
  image("../static/oracy/logo.svg", width: 34pt, alt: "Oracy"),
))

#let totals = grid(
  columns: letter.totals.map(_ => 1fr),
  inset: (x: 14pt, top: 6pt),
  ..letter.totals.map(((number, words)) => [
    #text(17pt, weight: 800, fill: colour.pine, str(number))#h(4pt)#words
  ]),
)

#let chip(words, tone) = if words != "" {
  let (ink, tint) = tones.at(tone)
  box(fill: tint, radius: 8pt, inset: (x: 7pt, y: 4pt), text(8pt, weight: "bold", fill: ink, words))
}

#let scores(one) = block(breakable: false, above: 14pt, {
  let is-compared = one.rows.any(row => row.before != none)
  let compared(cell) = if is-compared { (cell,) } else { () }
  table(
    columns: (1fr, ..compared(58pt), 58pt, 120pt, ..compared(92pt)),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x, _) => (left: if x == 0 { 0pt } else { 4pt }, right: 4pt, y: 5pt),
    stroke: (_, _) => (bottom: 0.6pt + colour.line),
    table.header(
      text(10.5pt, weight: "bold", fill: colour.pine, one.title),
      ..compared(soft(one.before)),
      soft(one.now),
      soft[0 #h(1fr) 10],
      ..compared[],
    ),
    ..one.rows.map(row => (
      [*#row.name* \ #soft(row.meaning)],
      ..compared(text(11pt, fill: colour.ink-soft, row.before_text)),
      text(14pt, weight: 800, row.now_text),
      stack(spacing: 4pt, band(row.now), soft(size: 7.5pt, row.range)),
      ..compared(chip(row.verdict, row.tone)),
    )).flatten(),
  )
  if one.basis != "" { soft(one.basis) }
})

#let point(one, tone) = {
  let (ink, tint) = tones.at(tone)
  block(width: 100%, breakable: false, fill: tint, radius: bubble, inset: (x: 12pt, y: 9pt), spacing: 6pt, {
    grid(
      columns: (1fr, auto),
      gutter: 10pt,
      english(size: 10.5pt, strong(one.title)),
      align(right)[#text(8.5pt, weight: "bold", fill: ink, one.heading)#if one.remark != "" { soft[ · #one.remark] }],
    )
    par(english(one.text))
    if one.exercise != "" {
      let sentence = if one.sentence != "" { emph(quote(one.sentence)) }
      par[#text(fill: ink, letter.try_this) #english[#one.exercise #sentence]]
    }
  })
}

#head
#if letter.totals != () { totals }

#heading(letter.scores_title)
#if letter.tables != () { letter.about_scores }
#if letter.chart != none {
  block(breakable: false, above: 14pt, {
    grid(
      columns: (1fr, auto),
      align: horizon,
      heading(level: 2, letter.chart.title),
      letter.chart.lines.map(one => soft[#key(one) #one.name]).join(h(10pt)),
    )
    line-chart(letter.chart)
  })
}
#for one in letter.tables { scores(one) }
#for note in letter.notes.filter(note => note != "") { block(above: 10pt, note) }

#if letter.strengths + letter.steps != () {
  block(breakable: false, above: 16pt, {
    heading(letter.feedback_title)
    let about = letter.about_feedback.filter(words => words != "")
    if about != () { block(below: 9pt, about.join(" ")) }
    for one in letter.strengths { point(one, "good") }
    for one in letter.steps { point(one, "warm") }
  })
}
#if letter.gone != none {
  block(above: 10pt)[*#letter.gone.title* #h(6pt) #letter.gone.topics.map(one => chip(one, "good")).join(h(4pt))]
}

#block(breakable: false, above: 16pt, {
  heading(letter.home_title)
  list(marker: text(fill: colour.chart-strength, weight: 900)[•], spacing: 7pt, tight: false, ..letter.home)
})
