package secret

import (
	"regexp"
	"strings"
)

// labelReach is how many bytes before a number are read for what it is called.
const labelReach = 40

var (
	// A run takes in the letters and decimals that it touches, so that part of an id or of a fraction is not read as a card.
	digitRun = regexp.MustCompile(`(?:\w+\.|\w*[A-Za-z_])?\d(?:[ .-]?\d){12,}\w*`)
	group    = regexp.MustCompile(`\w+`)
	// One long number in ten passes the checksum, and every IMEI does. So a card also needs an issuer's prefix and length.
	// Visa's old length of 13 is left out, since bar codes and order numbers have it.
	issued = regexp.MustCompile(`^(?:3[47]\d{13}|3[0689]\d{12}(?:\d\d)?|(?:2[2-7]|5[1-5])\d{14}|4\d{15}(?:\d{3})?|(?:35|5[06-9]|6\d|81)\d{14,17})$`)

	cardWord = regexp.MustCompile(`\b(?:cards?|cc|pan|visa|mastercard|maestro|amex|carte|tarjeta|cartão|kreditkarte\w*)\b|карт[аыу]`)
	idWord   = regexp.MustCompile(`\b(?:order|invoice|imei|iccid|serial|tracking|shipment|parcel|ticket|booking|ean|gtin|upc|isbn|sku|bar ?code` +
		`|(?:bestell|auftrags|rechnungs|serien|sendungs)(?:nummer|nr)|commande|facture|pedido|factura)(?: (?:id|no|nr|num|number|code|ref|reference))? ?$`)
	plainNumber = regexp.MustCompile(`^\d+$`)
)

// IsIdentifier reports whether a field, a slot or a column is named for an id, such as an order's, and holds a plain number.
func IsIdentifier(name, value string) bool {
	if !plainNumber.MatchString(value) {
		return false
	}
	words := clueWords(name)
	return idWord.MatchString(words) && !cardWord.MatchString(words)
}

// IsCardNumber reports whether a string of digits is a payment card's number. label is its field's name, or the words before it.
func IsCardNumber(label, number string) bool {
	return isCard(label, number) && !IsIdentifier(label, number)
}

func isCard(label, number string) bool {
	if len(number) < 13 || len(number) > 19 || countDigits(number) != len(number) || !passesLuhn(number) {
		return false
	}
	return issued.MatchString(number) || number[0] >= '2' && number[0] <= '6' && cardWord.MatchString(clueWords(label))
}

// RedactCell is RedactCredentials for a cell of a table. So that its row can still be told from others,
// an id stays whole, and a cell that is a card's number keeps the last four digits.
func RedactCell(column, cell string) string {
	value := strings.TrimSpace(cell)
	number := strings.NewReplacer(" ", "", "-", "").Replace(value)
	switch {
	case IsIdentifier(column, value):
		return cell
	case isCard(column, number):
		return Hidden + number[len(number)-4:]
	case IsIdentifier(column, number):
		return replaceCards(cell, Hidden) // its groups may look like those of a social security number
	}
	return RedactCredentials(cell)
}

func replaceCards(text, with string) string {
	if countDigits(text) < 13 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, place := range digitRun.FindAllStringIndex(text, -1) {
		label, run := text[max(0, place[0]-labelReach):place[0]], text[place[0]:place[1]]
		if IsIdentifier(label, run) {
			continue
		}
		groups := group.FindAllStringIndex(run, -1)
		// Each group may be the first, because a date or a code often stands beside the number.
		for first := 0; first < len(groups); first++ {
			if last := cardEnd(label, run, groups, first); last >= 0 {
				out.WriteString(text[done:place[0]+groups[first][0]] + with)
				done, first = place[0]+groups[last][1], last
			}
		}
	}
	return out.String() + text[done:]
}

// cardEnd returns the last group of a card number that starts with the first, or -1.
func cardEnd(label, run string, groups [][]int, first int) int {
	from := groups[first][0]
	if isFraction := from >= 2 && run[from-1] == '.' && countDigits(run[from-2:from]) == 1; isFraction || groups[first][1]-from < 4 {
		return -1
	}
	number := ""
	for last := first; last < len(groups) && len(number) < 19; last++ {
		part := run[groups[last][0]:groups[last][1]]
		number += part
		if isDecimal := strings.Count(run[from:groups[last][1]], ".") == 1; !isDecimal && isCard(label, number) {
			return last
		}
		if len(part) < 3 { // only the last group may be short, which leaves dates and times out
			break
		}
	}
	return -1
}

func passesLuhn(digits string) bool {
	sum := 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2/10 + digit*2%10
		}
		sum += digit
	}
	return sum%10 == 0
}
