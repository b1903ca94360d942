// The charts of the PDF for parents. The two lines differ in shape too, for printing in grey.

#let colour = json(bytes(sys.inputs.colours)).pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()

// A score and its range, on the scale from 0 to 10.
#let band(level) = box(width: 100%, height: 9pt, {
  let at(score, shape) = place(horizon + left, dx: score * 10%, shape)
  at(0, rect(width: 100%, height: 2.5pt, radius: 2pt, fill: colour.line))
  let width = (level.high - level.low) * 10%
  at(level.low, rect(width: width, height: 6pt, radius: 2pt, fill: colour.chart-strength.lighten(40%)))
  at(level.value, move(dx: -0.75pt, rect(width: 1.5pt, height: 10pt, fill: colour.pine-deep)))
})

#let ink-of(one) = if one.is_reading { colour.sky } else { colour.pine }
#let stroke-of(one) = (paint: ink-of(one), thickness: 1.2pt, join: "round", dash: if one.is_reading { "densely-dashed" })
#let mark(one, size) = rect(width: size, height: size, radius: if one.is_reading { 0pt } else { size }, fill: ink-of(one))
#let key(one) = box(mark(one, 6pt))

#let line-chart(chart) = pad(left: 16pt, top: 6pt, bottom: 16pt, box(width: 100%, height: 100pt, {
  set text(size: 7.5pt, fill: colour.ink-soft)
  let x(at) = 6% + 88% * at / (chart.count - 1)
  let y(score) = 100% - score * 10%
  for score in range(0, 11, step: 2) {
    place(dy: y(score), line(length: 100%, stroke: 0.5pt + colour.line))
    place(dx: -16pt, dy: y(score) - 3pt, box(width: 11pt, align(right, str(score))))
  }
  for (at, day) in chart.ticks {
    place(dx: x(at) - 45pt, dy: 100% + 7pt, box(width: 90pt, align(center, day)))
  }
  let size = if chart.count > 60 { 2.5pt } else { 5.5pt }
  for one in chart.lines {
    let spots = one.dots.map(dot => (x(dot.at), y(dot.value)))
    place(curve(stroke: stroke-of(one), curve.move(spots.first()), ..spots.map(curve.line)))
    for (across, down) in spots { place(dx: across - size / 2, dy: down - size / 2, mark(one, size)) }
  }
}))
