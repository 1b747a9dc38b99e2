package mention

import (
	"slices"
	"strings"
)

// longestPart spares reading a long text that cannot be a part of a name.
const longestPart = 200

// IsPart reports whether a cell holds some of a name's words and nothing else.
func (v Value) IsPart(cell string) bool {
	return slices.ContainsFunc(v.readingsOf(cell), func(part string) bool {
		return strings.Contains(v.orders[0][0].folded, part) || strings.Contains(v.orders[0][1].folded, part)
	})
}

func (v Value) readingsOf(cell string) []string {
	if !v.name || v.words < 2 || len(cell) > longestPart {
		return nil
	}
	plain := read(cell, spelling{}).folded
	if plain == "" {
		return nil
	}
	return []string{plain, read(cell, spelling{digraphs: true}).folded}
}

// Split returns the places of the cells that make up a name between them, in whatever order they stand, or nil.
// Each must hold nothing else: "Ann Berg" beside "Tom Lee" is not Ann Lee.
func (v Value) Split(cells []string) []int {
	parts := map[string][]int{}
	for i, cell := range cells {
		if v.IsPart(cell) {
			for _, part := range slices.Compact(v.readingsOf(cell)) {
				parts[part] = append(parts[part], i)
			}
		}
	}
	for _, name := range v.orders[0] {
		if used := cover(name, 0, parts, nil); len(used) > 1 {
			return used
		}
	}
	return nil
}

// cover finds unused cells for a name's words from some place on. parts has the cells of each folded text.
func cover(name letters, from int, parts map[string][]int, used []int) []int {
	if from == len(name.folded) {
		return used
	}
	for to := from + 1; to <= len(name.folded) && len(used) < maxNameWords; to++ {
		cells := parts[name.folded[from:to]]
		free := slices.IndexFunc(cells, func(cell int) bool { return !slices.Contains(used, cell) })
		if free < 0 || name.at[to].cut != hardCut {
			continue
		}
		if all := cover(name, to, parts, append(slices.Clone(used), cells[free])); all != nil {
			return all
		}
	}
	return nil
}

// ReplaceInRow is Replace for each cell of a row. It also masks the cells over which the value is split.
func (v Value) ReplaceInRow(cells []string, mask string) []string {
	split := v.Split(cells) != nil
	masked := slices.Clone(cells)
	for i, cell := range cells {
		masked[i] = v.Replace(cell, mask)
		if split && v.IsPart(cell) {
			masked[i] = mask
		}
	}
	return masked
}
