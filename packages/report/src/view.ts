import { InputError, type TableView, type View } from '@vs/core'
import { barsSvg } from './bars'
import type { SvgOptions } from './draw'
import { heatMapSvg } from './heat-map'
import { plotSvg } from './plot'

/** Any View but a table, as the text of an SVG file. Its title and caption are not drawn. */
export function viewSvg(view: Exclude<View, TableView>, options?: SvgOptions): string {
  switch (view.kind) {
    case 'plot':
      return plotSvg(view, options)
    case 'bars':
      return barsSvg(view, options)
    case 'heatmap':
      return heatMapSvg(view, options)
    default:
      throw new InputError(`There is no plot of the kind "${(view as View).kind}".`)
  }
}
