//go:build bench

package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"rote/db/dbtest"
	"rote/internal/platform/fulltext"
)

// BenchmarkSearch times a chat's query over 1,000 documents, against the same over 10. Each document has 12 sections
// of 100 words, drawn from the manual so that common words are as common as in real text.
func BenchmarkSearch(b *testing.B) {
	var vocabulary []string
	for _, page := range Manual() {
		for _, section := range page.Sections {
			vocabulary = append(vocabulary, strings.Fields(fulltext.Words(section.Text))...)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	text := func(count int) string {
		var out strings.Builder
		for range count {
			out.WriteString(vocabulary[random.IntN(len(vocabulary))] + " ")
		}
		return out.String()
	}
	f := newFixture(b)
	median := func(documents int) float64 {
		var files []string
		for n := range documents {
			page := "# " + text(3)
			for range 12 {
				page += "\n## " + text(3) + "\n" + text(100)
			}
			files = append(files, fmt.Sprintf("%d.md", n), page)
		}
		assistant, began := f.newAssistant(fmt.Sprint(documents)), time.Now()
		f.add(assistant, files...)
		b.ReportMetric(time.Since(began).Seconds(), fmt.Sprintf("s-to-add-%d", documents))
		times := make([]float64, 101)
		for n := range times {
			query, began := Query{AssistantID: assistant, Messages: []string{text(15), text(200), text(15), text(200), text(15)}}, time.Now()
			if len(must(f.Search(dbtest.Context(b), query))) != DefaultLimit {
				b.Fatal("the search found too little")
			}
			times[n] = time.Since(began).Seconds() * 1000
		}
		b.ReportMetric(times[0], fmt.Sprintf("ms-first-of-%d", documents))
		slices.Sort(times)
		return times[len(times)/2]
	}
	few, many := median(10), median(1000)
	b.ReportMetric(many, "ms-of-1000")
	b.ReportMetric(many/few, "times-that-of-10")
}
