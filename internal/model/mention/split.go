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
		return v.orders[0][0].hasWords(part) || v.orders[0][1].hasWords(part)
	})
}

// hasWords reports whether a folded text is one of the words, or several in a row.
func (l letters) hasWords(part string) bool {
	for from := range len(l.folded) {
		if l.at[from].cut == hardCut && strings.HasPrefix(l.folded[from:], part) && l.at[from+len(part)].cut == hardCut {
			return true
		}
	}
	return false
}

func (v Value) maySplit() bool { return v.name && v.words > 1 }

func (v Value) readingsOf(cell string) []string {
	if !v.maySplit() || len(cell) > longestPart {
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

// SplitInText returns the cells over which a name is split, in a text that has rows, as CSV, Markdown, JSON and logs do.
func (v Value) SplitInText(text string) (spans []Span) {
	if !v.maySplit() {
		return nil
	}
	var parts []string
	var places []Span
	for from := 0; from < len(text); {
		cell, rest := nextCell(text[from:])
		if bare := strings.Trim(cell, aroundCell); v.IsPart(bare) {
			start := from + strings.Index(cell, bare)
			parts, places = append(parts, bare), append(places, Span{start, start + len(bare)})
		}
		if endsRow(rest) {
			if len(parts) > 1 && v.Split(parts) != nil {
				spans = append(spans, places...)
			}
			parts, places = nil, nil
		}
		from += len(cell) + 1
	}
	return spans
}

// aroundCell is what may stand around a cell's text.
const aroundCell = " \r\"'[]"

// nextCell cuts a text before its first separator.
func nextCell(text string) (cell, rest string) {
	if end := strings.IndexAny(text, ",;|:\t\n{}"); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// endsRow reports whether a row ends where a text begins. A row is a line or an object, whose indented keys have lines of their own.
func endsRow(rest string) bool {
	if len(rest) <= 1 {
		return true
	}
	if line, isLine := strings.CutPrefix(rest, "\n"); isLine {
		unindented := strings.TrimLeft(line, " \t")
		return unindented == line || !strings.HasPrefix(unindented, `"`)
	}
	return rest[0] == '{' || rest[0] == '}'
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
