package document

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/markdown"
	"rote/internal/platform/clip"
)

// A section that has passed softSize ends at the next paragraph, and none is longer than hardSize.
const (
	softSize = 1500
	hardSize = 4000
)

// fence follows fenced code through a text's lines. Any indentation counts, since lists and components nest their code.
type fence struct{ marker string }

// listMarks matches what stands before a fence that opens an item of a list.
var listMarks = regexp.MustCompile(`^(?:(?:[-*+]|\d+[.)]) +)+`)

// holds reports whether the next line is code or one of its delimiters.
func (f *fence) holds(line string) bool {
	line = strings.TrimSpace(line)
	if f.marker != "" {
		if strings.HasPrefix(line, f.marker) && strings.Trim(line, f.marker[:1]) == "" {
			f.marker = ""
		}
		return true
	}
	line = line[len(listMarks.FindString(line)):]
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return false
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return false
	}
	f.marker = line[:len(line)-len(info)]
	return true
}

type splitter struct {
	sections []Section
	current  Section
	text     strings.Builder
	// levels are those of current.Headings.
	levels  []int
	anchors map[string]int
}

// split divides a text at its headings. Plain text has only underlined ones.
func split(text string, plain bool) []Section {
	s := splitter{anchors: map[string]int{}}
	var code fence
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if !plain && code.holds(line) {
			s.write(line)
		} else if level, heading := markedHeading(line); level > 0 && !plain {
			s.open(level, heading)
		} else if level := underlinedLevel(lines, i); level > 0 {
			s.open(level, line)
			i++
		} else if strings.TrimSpace(line) != "" {
			s.write(line)
		} else if s.text.Len() > 0 && !strings.HasSuffix(s.text.String(), "\n\n") {
			if s.write(""); s.text.Len() > softSize {
				s.close()
			}
		}
	}
	s.close()
	return s.sections
}

func (s *splitter) write(line string) {
	if s.text.Len() > softSize && s.text.Len()+len(line) >= hardSize {
		s.close()
	}
	for s.text.Len()+len(line) >= hardSize {
		piece := clip.Unmarked(line, hardSize-1-s.text.Len())
		if space := strings.LastIndexByte(piece, ' '); space > len(piece)/2 {
			piece = piece[:space+1]
		}
		s.text.WriteString(piece)
		s.close()
		line = line[len(piece):]
	}
	s.text.WriteString(line + "\n")
}

// close ends a part. What is written next continues it.
func (s *splitter) close() {
	s.current.Text = s.text.String()
	if s.current.Level > 0 || strings.TrimSpace(s.current.Text) != "" {
		s.sections = append(s.sections, s.current)
	}
	s.text.Reset()
	s.current.Level = 0
}

var (
	ownAnchor     = regexp.MustCompile(`\s*\{(?:/\* *)?#([\pL\pN_.:-]+)(?: *\*/)?\}$`)
	headingMarkup = regexp.MustCompile("!?\\[([^\\[\\]]*)\\]\\([^()]*\\)|\\\\([[:punct:]])|</?(?:a|b|i|em|strong|code|span|img|sup|small)\\b[^<>]*>|[`*]")
)

func (s *splitter) open(level int, heading string) {
	s.close()
	heading, anchor := strings.TrimSpace(clip.Unmarked(heading, hardSize)), ""
	if match := ownAnchor.FindStringSubmatch(heading); match != nil {
		heading, anchor = strings.TrimSuffix(heading, match[0]), clip.Unmarked(match[1], maxTitle)
	}
	heading = oneLine(headingMarkup.ReplaceAllString(heading, "$1$2"), maxTitle)
	if anchor == "" {
		anchor = markdown.Slug(heading)
	}
	depth, _ := slices.BinarySearch(s.levels, level)
	s.levels = append(s.levels[:depth], level)
	s.current = Section{Level: level, Headings: append(slices.Clone(s.current.Headings[:depth]), heading), Anchor: s.unique(anchor)}
}

func (s *splitter) unique(base string) string {
	anchor := base
	for s.anchors[anchor] > 0 {
		anchor = base + "-" + strconv.Itoa(s.anchors[base])
		s.anchors[base]++
	}
	s.anchors[anchor]++
	return anchor
}

// markedHeading reads a line such as "## Limits". The level is 0 for any other.
func markedHeading(line string) (level int, heading string) {
	marked := strings.TrimLeft(line, " ")
	rest := strings.TrimLeft(marked, "#")
	level, heading = len(marked)-len(rest), strings.TrimSpace(rest)
	if level > 6 || len(line)-len(marked) > 3 || heading == "" || (rest[0] != ' ' && rest[0] != '\t') {
		return 0, ""
	}
	if open := strings.TrimRight(heading, "#"); strings.HasSuffix(open, " ") {
		heading = open
	}
	return level, heading
}

// underlinedLevel returns the level of a line that opens a paragraph and has a rule of = or - under it, or else 0.
func underlinedLevel(lines []string, i int) int {
	line := lines[i]
	if i+1 == len(lines) || strings.TrimSpace(line) == "" || len(line) > maxTitle || strings.ContainsAny(line[:1], " \t-*>|=") ||
		(i > 0 && strings.TrimSpace(lines[i-1]) != "") {
		return 0
	}
	rule := strings.TrimRight(lines[i+1], " \t")
	if len(rule) < 3 || strings.Trim(rule, rule[:1]) != "" {
		return 0
	}
	return strings.IndexByte("=-", rule[0]) + 1
}

// Join puts the parts of each long section together again, for reading.
func Join(parts []Section) []Section {
	var sections []Section
	for start := 0; start < len(parts); {
		section := parts[start]
		texts := []string{section.Text}
		for start++; start < len(parts) && parts[start].Level == 0; start++ {
			texts = append(texts, parts[start].Text)
		}
		section.Text = strings.Join(texts, "")
		sections = append(sections, section)
	}
	return sections
}

// ProseAndCode parts Markdown into its fenced code and the rest.
func ProseAndCode(text string) (prose, code string) {
	var proseLines, codeLines strings.Builder
	var f fence
	for line := range strings.Lines(text) {
		if f.holds(line) {
			codeLines.WriteString(line)
		} else {
			proseLines.WriteString(line)
		}
	}
	return proseLines.String(), codeLines.String()
}
