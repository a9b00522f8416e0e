import * as Plot from '@observablehq/plot'
import { DOMParser } from 'linkedom/worker'
import { INK, type Palette } from './palette'
import { FONT_SIZE } from './text'

/** Narrow enough for its text to stay legible when a phone shrinks it. */
export const DEFAULT_WIDTH = 400
/** The margin that an axis's title takes. */
export const TITLE_ROOM = 22
/** The margin under a plot: a line of ticks and the axis's title. */
export const BOTTOM_MARGIN = 20 + TITLE_ROOM
/** Plot sets a title on the image's lower edge, which cuts off underscores and descenders. */
const DESCENDER_ROOM = 3

export interface SvgOptions {
  /** In pixels. The height follows from it. A heat map with many columns may come out wider. */
  readonly width?: number
  /** Share one among plots to give series of one name one colour in all of them. */
  readonly palette?: Palette
}

const GEOMETRY = ['d', 'transform', 'x', 'y', 'x1', 'x2', 'y1', 'y2', 'cx', 'cy', 'width', 'height']

/** A tenth of a pixel is as fine as a screen shows, and takes half the bytes. */
function roundGeometry(svg: Element): void {
  const round = (digits: string) => String(Number(Number(digits).toFixed(1)))
  for (const element of svg.querySelectorAll('*')) {
    for (const name of GEOMETRY) {
      const value = element.getAttribute(name)
      if (value && !value.endsWith('em'))
        element.setAttribute(name, value.replace(/\d+\.\d+(e-\d+)?/g, round))
    }
  }
}

/** A plot as the text of an SVG file. It needs no browser, so it works in Node and in a worker. */
export function drawSvg(options: Plot.PlotOptions): string {
  const document = new DOMParser().parseFromString('<html></html>', 'text/html')
  const x = { ...options.x, labelOffset: (options.marginBottom ?? 0) - DESCENDER_ROOM }
  const svg = Plot.plot({ ...options, x, document: document as unknown as Document })
  roundGeometry(svg)
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg')
  svg.setAttribute('font-family', 'Helvetica, Arial, sans-serif')
  svg.setAttribute('font-size', String(FONT_SIZE))
  svg.setAttribute('color', INK)
  svg.setAttribute('role', 'img')
  // Its colours mean something, and were chosen for a white ground.
  svg.setAttribute('style', 'background: white; forced-color-adjust: none')
  // Plot labels each layer, which ARIA does not allow of a plain group.
  for (const layer of svg.querySelectorAll('[aria-label]')) layer.setAttribute('role', 'group')
  // The one named entity that the HTML serialiser writes and XML lacks.
  return svg.outerHTML.replaceAll('&nbsp;', '&#160;')
}
