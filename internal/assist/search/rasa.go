package search

import "context"

// RasaManualURL is the whole of Rasa's current manual, in one file.
const RasaManualURL = "https://rasa.com/docs/llms-full.txt"

// rasaSections is more than a project's own notes have, and far fewer than any edition of the manual.
const rasaSections = 40

// HasRasaManual reports whether an assistant's documents, its own and those for all, say as much of Rasa as a manual does.
func (i *Index) HasRasaManual(ctx context.Context, assistantID string) (bool, error) {
	shelves, err := i.shelvesFor(ctx, assistantID, DocumentsOnly)
	if err != nil {
		return false, err
	}
	indexed, err := i.load(ctx, shelves)
	sections := 0
	for _, shelf := range indexed {
		if p := shelf.terms["rasa"]; p != nil {
			sections += len(p.sections)
		}
	}
	return sections >= rasaSections, err
}
