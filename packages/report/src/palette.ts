/** Okabe and Ito's colours without their yellow, then three of Paul Tol's muted ones. */
const COLOURS = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#d55e00',
  '#cc79a7',
  '#56b4e9',
  '#000000',
  '#882255',
  '#999933',
  '#332288',
]

export const [MAIN_COLOUR] = COLOURS
/** For what matters less: bars under their threshold, and series beyond the palette. */
export const GREY = '#b3bac2'
export const INK = '#1f2933'

/** For curves that are named in place, where a colour may serve twice. */
export const cycledColour = (index: number) => COLOURS[index % COLOURS.length]

/** Gives a colour to each of one plot's first names. The others have none. */
export type Palette = (names: readonly string[]) => ReadonlyMap<string, string>

/** A Palette under which a name keeps its colour from plot to plot, wherever that colour is free. */
export function createPalette(): Palette {
  const remembered = new Map<string, string>()
  return (names) => {
    const coloured = [...new Set(names)].slice(0, COLOURS.length)
    const free = new Set(COLOURS)
    const kept = new Set(coloured.filter((name) => free.delete(remembered.get(name) ?? '')))
    const spare = [...free]
    return new Map(
      coloured.map((name) => {
        const colour = (kept.has(name) ? remembered.get(name) : spare.shift()) as string
        if (!remembered.has(name)) remembered.set(name, colour)
        return [name, colour]
      }),
    )
  }
}
