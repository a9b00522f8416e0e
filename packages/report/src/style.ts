import { INK, MAIN_COLOUR } from './palette'

export const STYLE = `
:root { color-scheme: only light; --muted: #56616d; --line: #dfe3e8; --warning: #7a4b00; --warning-ground: #fff4dc }
* { box-sizing: border-box }
body {
  max-width: 1040px; margin: 0 auto; padding: 28px clamp(14px, 4vw, 32px) 40px;
  font: 15px/1.5 -apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif;
  color: ${INK}; background: white; overflow-wrap: anywhere;
}
h1 { margin: 6px 0 14px; font-size: clamp(19px, 3.2vw, 25px); line-height: 1.3; font-weight: 600 }
h1 small { display: block; margin-top: 6px; font-size: 16.5px; line-height: 1.45; font-weight: 400 }
h2 { margin: 0 0 14px; padding-top: 14px; border-top: 1px solid var(--line); font-size: 18px }
h3 { margin: 0 0 8px; font-size: 15px }
section { margin-top: 28px }
.heading { margin: 0; color: ${MAIN_COLOUR}; font-weight: 600 }
.facts { display: flex; flex-wrap: wrap; gap: 6px; margin: 0; font-size: 13.5px }
.facts > * { padding: 2px 10px; border-radius: 12px; background: #f0f2f5 }
#warnings { margin: 14px 0 0; padding: 6px 14px 6px 30px; border-left: 4px solid; color: var(--warning); background: var(--warning-ground) }
#warnings li { margin: 4px 0 }

.figures { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); grid-auto-flow: dense; gap: 26px 40px }
figure { margin: 0; break-inside: avoid }
figure.wide, figure:only-child:has(table) { grid-column: 1 / -1 }
figcaption { margin-top: 6px; color: var(--muted); font-size: 13.5px }
h3 small { margin-left: 4px; color: var(--muted); font-weight: 400 }
/* A shadow marks each edge beyond which there is more. White that scrolls along hides it at the end. */
.view {
  overflow: auto;
  background:
    linear-gradient(white, white) right / 14px 100% no-repeat local,
    linear-gradient(white, white) bottom / 100% 14px no-repeat local,
    linear-gradient(to left, #0003, #0000) right / 12px 100% no-repeat,
    linear-gradient(to top, #0003, #0000) bottom / 100% 12px no-repeat;
}
.view svg { width: 100% }
.wide svg { min-width: 720px }

.long { max-height: 495px }
table { border-collapse: separate; border-spacing: 0; font-size: 14px; overflow-wrap: break-word }
th, td { max-width: 60ch; padding: 4px 20px 4px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
th { position: sticky; top: 0; background: white; color: var(--muted); font-weight: 600; vertical-align: bottom }
table + table { margin-top: 18px }
caption { color: var(--muted); font-size: 13px; text-align: left }
.prose { min-width: 14ch; max-width: 100ch; overflow-wrap: anywhere }
.sideways { display: none }
th:last-child, td:last-child { padding-right: 0 }
.number { text-align: right; font-variant-numeric: tabular-nums }
td.number { white-space: nowrap }

dl { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: 2px 20px; margin: 0; font-size: 14px }
dt { color: var(--muted) }
dd { margin: 0 }

@media screen and (max-width: 720px) {
  .figures { grid-template-columns: minmax(0, 1fr) }
  table { font-size: 13px }
  th, td { padding-right: 10px }
  .sideways { display: inline }
}
@media print {
  body { padding: 0; font-size: 13px }
  .figures { gap: 18px 24px }
  .view { max-height: none; overflow: visible; background: none }
  .wide svg { min-width: 0 }
  table { font-size: 10.5px }
  th, td { padding: 2px 10px 2px 0 }
  th { position: static }
  figcaption { font-size: 11px }
  figure:has(.long), figure:has(table + table) { break-inside: auto }
  h2, h3, caption { break-after: avoid }
  tr { break-inside: avoid }
}
`
