package layout_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// The copilot and the search reach a model only through the door, which applies the rules on what may be sent.
func TestOnlyTheDoorHoldsTheAssistantsModel(t *testing.T) {
	client, root := regexp.MustCompile(`\bllm\.(?:Client|New)\b`), os.DirFS("../assist")
	var holders []string
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if client.Match(text) {
			holders = append(holders, name)
		}
		return err
	})
	if err != nil || len(holders) != 1 || holders[0] != "door/door.go" {
		t.Errorf("the model's client is held in %v (%v)", holders, err)
	}
}
