package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"rote/internal/platform/secret"
)

// spellings returns the ways in which sites write a value. Some choose a way for each character.
func spellings(random *rand.Rand) []func(string) string {
	eachRune := func(must string, ways ...func(rune) string) func(string) string {
		return func(text string) string {
			var out strings.Builder
			for _, r := range text {
				if random.IntN(2) == 0 && !strings.ContainsRune(must, r) {
					out.WriteRune(r)
					continue
				}
				out.WriteString(ways[random.IntN(len(ways))](r))
			}
			return out.String()
		}
	}
	bytesAs := func(format string) func(rune) string {
		return func(r rune) (out string) {
			for _, b := range []byte(string(r)) {
				out += fmt.Sprintf(format, b)
			}
			return out
		}
	}
	units := func(r rune) (out string) {
		for _, unit := range utf16.Encode([]rune{r}) {
			out += fmt.Sprintf(`\u%04x`, unit)
		}
		return out
	}
	numbered := func(format string) func(rune) string { return func(r rune) string { return fmt.Sprintf(format, r) } }
	return []func(string) string{
		func(text string) string { return text },
		url.QueryEscape, url.PathEscape, html.EscapeString,
		func(text string) string { return strings.ReplaceAll(url.PathEscape(text), "%2F", "/") },
		func(text string) string { return strings.Trim(strconv.QuoteToASCII(text), `"`) },
		func(text string) string {
			quoted, _ := json.Marshal(text)
			return strings.ReplaceAll(strings.Trim(string(quoted), `"`), "/", `\/`)
		},
		eachRune(`%+`, bytesAs("%%%02x"), bytesAs("%%%02X")),
		eachRune(`\`, bytesAs(`\x%02x`), units),
		eachRune(`&`, numbered("&#%d;"), numbered("&#x%X;")),
	}
}

func randomSecret(random *rand.Rand) string {
	pieces := strings.Split(`a|B|7|n|x|/|?|#|&|+|=| |"|'|\|%|<|;|é|Ж|密|😀|%41|&lt;|\n|~|.`, "|")
	value := "Zq"
	for range 2 + random.IntN(20) {
		value += pieces[random.IntN(len(pieces))]
	}
	return value + "qZ"
}

func TestEverySpellingOfASecretIsMasked(t *testing.T) {
	const label = "{{secret:key}}"
	random := rand.New(rand.NewPCG(12, 1))
	ways := spellings(random)
	for range 3000 {
		value := randomSecret(random)
		var masker secret.Masker
		masker.Add(value, label)
		inner, outer := ways[random.IntN(len(ways))], ways[random.IntN(len(ways))]
		text := `GET /a?k=` + outer(inner(value)) + `&next=%2F "b"`
		if got := masker.Mask(text); got != `GET /a?k=`+label+`&next=%2F "b"` || masker.Mask(got) != got {
			t.Fatalf("%q in %q: got %q", value, text, got)
		}

		alphabet := []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding}[random.IntN(2)]
		text = "Basic " + outer(alphabet.EncodeToString([]byte("ann"[:random.IntN(3)]+":"+value))) + " sent"
		if got := masker.Mask(text); got != "Basic "+label+" sent" {
			t.Fatalf("%q in %q: got %q", value, text, got)
		}

		spelled := []rune("Zq-long-" + outer(value))
		masker.Add("Zq-long-"+value, label)
		text = "Saved " + string(spelled[:8+random.IntN(len(spelled)-8)]) + "…"
		if got := masker.Mask(text); strings.Contains(got, "Zq") {
			t.Fatalf("%q in %q: got %q", value, text, got)
		}
	}
}

// A search that began again at each place would take hours here.
func TestALongSecretInALongTextThatNearlyMatchesEverywhere(t *testing.T) {
	value := strings.Repeat("a", 16<<10) + "/b"
	var masker secret.Masker
	masker.Add(value, "X")
	filler := strings.Repeat("a", 2<<20)
	if got := masker.Mask(filler + url.QueryEscape(value)); got != filler+"X" {
		t.Errorf("got %d bytes that end in %q", len(got), got[len(got)-20:])
	}
}

func BenchmarkMask(b *testing.B) {
	var masker secret.Masker
	masker.Add("made/up+key==", "X")
	text := strings.Repeat("Order 1042 was sent to Ann & Bob at 100% speed. ", 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		masker.Mask(text)
	}
}
