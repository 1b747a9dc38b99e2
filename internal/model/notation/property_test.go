package notation_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"rote/internal/model/notation"
)

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

// The spellings come from the Unicode locale data, which Number knows nothing of.
func TestAnAmountIsReadBackInEveryLocale(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	for range 2000 {
		cents := random.Int64N(pick[int64](random, 1e3, 1e6, 1e11)) * pick[int64](random, 1, -1)
		locale := language.MustParse(pick(random, "en", "de", "fr", "de-CH", "en-IN", "ja", "sv", "pt-BR", "ar", "fa", "bn"))
		digits := message.NewPrinter(locale).Sprintf("%.2f", float64(cents)/100)
		text := fmt.Sprintf(pick(random, "%s", "%s €", "USD %s", "%s kg"), digits)
		if got, ok := notation.NumberIn(text, pick(random, '.', ',')); !ok || got.Cmp(big.NewRat(cents, 100)) != 0 {
			t.Fatalf("%d cents in %s are %q, which is read as %v", cents, locale, text, got)
		}
	}
}

func TestADayIsReadBackInItsOrderAndIsNoOtherDay(t *testing.T) {
	layouts := map[notation.Order][]string{
		notation.YMD: {time.DateOnly, time.RFC3339, "20060102", "2006年1月2日", "06/01/02"},
		notation.DMY: {"2.1.2006", "02/01/06", "2 Jan 2006", time.RFC1123, "02-01-2006 15:04:05"},
		notation.MDY: {"1/2/2006", "January 2, 2006", "01/02/06 3:04:05 PM", time.ANSIC},
	}
	random := rand.New(rand.NewPCG(14, 2))
	for range 2000 {
		moment := time.Unix(random.Int64N(3e9), 0).UTC()
		order := pick(random, notation.YMD, notation.DMY, notation.MDY)
		text := moment.Format(pick(random, layouts[order]...))
		same := notation.Dates(moment.Format(time.RFC3339))[0]
		other := notation.Dates(moment.AddDate(0, 0, 1+random.IntN(400)).Format(time.DateOnly))[0]
		if got, ok := notation.OneDate(text, order); !ok || !got.Same(same) || got.Same(other) {
			t.Fatalf("%v is spelled %q, which is read as %q", moment, text, readings(text))
		}
	}
}

func TestAnyTextIsReadWithoutSurprise(t *testing.T) {
	pieces := strings.Split("0|1|12|345|2027|.|,| |-|:|/|(|)|$|'|Mar|pm|T|Z|年|日|\r|\n|\u0301|\u200b|é|٣|\xff", "|")
	random := rand.New(rand.NewPCG(14, 3))
	for range 5000 {
		var text string
		for range random.IntN(9) {
			text += pick(random, pieces...)
		}
		if plain := notation.Plain(text); notation.Plain(plain) != plain {
			t.Errorf("Plain changes %q twice", text)
		}
		if slices.ContainsFunc(notation.Dates(text), func(d notation.Date) bool { return !d.Same(d) }) {
			t.Errorf("a reading of %q is not itself", text)
		}
		for _, number := range notation.Numbers(text) {
			if _, ok := notation.Number(number); !ok || !strings.Contains(text, number) {
				t.Errorf("Numbers(%q) has %q", text, number)
			}
		}
	}
}
