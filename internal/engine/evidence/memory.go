package evidence

import (
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Memory has what a run's pages showed before each of its steps. What turns up again after a write is a record's data,
// or the site's furniture, and no sign of that write. A nil Memory remembers nothing.
type Memory struct {
	// pages have yet to be taken in. Most replays never ask, and so never pay for that.
	pages  [][]observed.Text
	texts  skill.Known
	placed map[placedText]bool
	// places has, for each place that held a text, whether that counted a list's rows.
	places map[uint32]bool
	// rowCounts has the words of those texts.
	rowCounts map[string]bool
	// messages are the texts that were a sign of an earlier write, and so may be one again.
	messages map[string]bool
}

// maxRemembered bounds the texts of a run that wanders over many large pages.
const maxRemembered = 50_000

// NewMemory returns the memory of a run that has seen nothing.
func NewMemory() *Memory {
	return &Memory{texts: skill.Known{}, placed: map[placedText]bool{}, places: map[uint32]bool{}, rowCounts: map[string]bool{}, messages: map[string]bool{}}
}

// Note adds a page as it stood before a step.
func (m *Memory) Note(page observed.Snapshot) {
	const mostPending = 20
	if m.pages = append(m.pages, page.Texts); len(m.pages) > mostPending {
		m.takeIn()
	}
}

func (m *Memory) takeIn() {
	for _, page := range m.pages {
		if len(m.placed) > maxRemembered {
			clear(m.placed)
			clear(m.places)
			clear(m.rowCounts)
			clear(m.texts)
		}
		for _, text := range page {
			if !m.placed[placed(text)] {
				m.add(text)
			}
		}
	}
	m.pages = nil
}

func (m *Memory) add(text observed.Text) {
	isRowCount := text.Row == 0 && countsRows(text)
	m.placed[placed(text)] = true
	m.places[text.Place] = m.places[text.Place] || isRowCount
	m.texts.Add(text.Text)
	if isRowCount {
		m.rowCounts[withoutDigits(text.Text)] = true
	}
}

// shown returns every text so far.
func (m *Memory) shown() skill.Known {
	if m == nil {
		return nil
	}
	m.takeIn()
	return m.texts
}

// showed reports whether a page has shown a text: in the same place or, with anywhere, in any.
func (m *Memory) showed(text observed.Text, anywhere bool) bool {
	if m == nil || m.messages[text.Text] {
		return false
	}
	m.takeIn()
	return m.placed[placed(text)] || anywhere && m.texts.Has(text.Text)
}

// hadPlace reports whether a page has had some text in a text's place.
func (m *Memory) hadPlace(text observed.Text) bool {
	if m == nil {
		return false
	}
	m.takeIn()
	_, had := m.places[text.Place]
	return had
}

// countedRowsAs reports whether a page has counted a list's rows in a text's place, or in its words.
func (m *Memory) countedRowsAs(text observed.Text) bool {
	if m == nil {
		return false
	}
	m.takeIn()
	return m.places[text.Place] || m.rowCounts[withoutDigits(text.Text)]
}

func (m *Memory) noteMessages(texts []observed.Text) {
	for _, text := range texts {
		if m != nil {
			m.messages[text.Text] = true
		}
	}
}
