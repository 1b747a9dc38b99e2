package browser

import (
	"regexp"
	"testing"
)

// The script's files share one scope, in which a later function silently replaces an earlier one.
func TestTheScriptDeclaresEachFunctionOnce(t *testing.T) {
	declared := map[string]bool{}
	files, _ := scriptFiles.ReadDir("script")
	for _, file := range files {
		source, _ := scriptFiles.ReadFile("script/" + file.Name())
		for _, match := range regexp.MustCompile(`(?m)^function (\w+)`).FindAllSubmatch(source, -1) {
			if declared[string(match[1])] {
				t.Errorf("%s declares %s again", file.Name(), match[1])
			}
			declared[string(match[1])] = true
		}
	}
	if !declared["find"] {
		t.Error("no function was found")
	}
}
