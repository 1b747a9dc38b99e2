package layout_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"testing"
)

// A plain action is named by its row of the table, its performer, and the browser's Go and script that carry it out.
// Any other file must ask the table, or a new action would have to be added there too.
func TestFewFilesNameAPlainAction(t *testing.T) {
	const (
		most = 4
		// This file lists the steps of Chrome's Recorder, whatever actions Rote has.
		foreign = "internal/format/skillfile/recorder_schema.go"
	)
	var (
		source    = regexp.MustCompile(`^(?:cmd|db|handlers|internal|views|web)/.*\.(?:go|templ|js|json|txt)$`)
		notSource = regexp.MustCompile(`_test\.go$|_templ\.go$|/testdata/|/node_modules/`)
		comment   = regexp.MustCompile(`(?m)(?:^|\s)//.*|^\s*/?\*.*`)
		action    = regexp.MustCompile(`Hover\b|["' ]hover["' ]`)
		root      = os.DirFS("../..")
		naming    []string
	)
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !source.MatchString(name) || notSource.MatchString(name) || name == foreign {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if action.Match(comment.ReplaceAll(text, nil)) {
			naming = append(naming, name)
		}
		return err
	})
	if err != nil || len(naming) > most || !slices.Contains(naming, "internal/model/skill/action.go") {
		t.Errorf("hover is named in %v, and may be in the table and %d other files (%v)", naming, most-1, err)
	}
}
