package evidence

import (
	"bytes"
	"encoding/csv"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
)

const (
	webPage   = "text/html"
	plainText = "text/plain"
)

var opensWithTag = regexp.MustCompile(`^<[a-zA-Z!][^<>]*>`)

// fileKind returns the media type of a file's family, by its first bytes. A spreadsheet is a ZIP archive, and CSV is plain text.
// It is empty for a file that holds nothing.
func fileKind(head []byte) string {
	content := bytes.Trim(head, " \t\r\n\ufeff")
	if len(content) == 0 {
		return ""
	}
	kind := mimetype.Detect(head)
	for ; kind.Parent() != nil && kind.Parent().Parent() != nil; kind = kind.Parent() {
		if kind.Is(webPage) || kind.Is("application/json") || kind.Is("text/xml") {
			break
		}
	}
	if kind.Is(plainText) && opensWithTag.Match(content) {
		return webPage
	}
	name, _, _ := strings.Cut(kind.String(), ";")
	return name
}

// neverPages are the endings of files that no site means to be a web page. Old spreadsheets and documents often are one.
var neverPages = []string{".pdf", ".csv", ".zip", ".xlsx", ".docx", ".png", ".jpg", ".json"}

// checkDownloads checks that each download is whole and not empty, and that one is of the kind that teaching saw.
func (j Judge) checkDownloads(step *observed.Step, downloads []observed.Download) error {
	var kinds []string
	for _, download := range downloads {
		if err := checkDownload(download); err != nil {
			return err
		}
		kinds = append(kinds, fileKind(download.Head))
	}
	if step.Learned == nil || step.Learned.FileKind == "" || len(downloads) == 0 {
		return nil
	}
	if at := slices.Index(kinds, step.Learned.FileKind); at >= 0 {
		return j.checkColumns(step.Learned.FileColumns, downloads[at])
	}
	// Where an input names the file, it may name one of another kind.
	name := downloads[0].Name
	if j.Values.AppearIn(name) && kinds[0] != webPage && strings.EqualFold(mimetype.Detect(downloads[0].Head).Extension(), path.Ext(name)) {
		return nil
	}
	return run.Fail(run.EffectMissing, "The download “%s” is a file of the kind %s, where it was %s when it was taught.", name, kinds[0], step.Learned.FileKind).Advise(run.TeachAgain)
}

// checkColumns refuses a message in the place of a table. A table may have other columns now, or only its headers.
func (j Judge) checkColumns(taught int, download observed.Download) error {
	ending := strings.ToLower(path.Ext(download.Name))
	mayBeAnyText := ending == ".txt" || j.Values.AppearIn(download.Name) && ending != ".csv"
	lines := linesOf(download.Head)
	isMessage := len(lines) <= longestMessageLines && columnsOf(download.Head) == 0 && !slices.ContainsFunc(separators, func(separator rune) bool {
		return fieldsIn(lines[0], separator) >= taught
	})
	if taught == 0 || mayBeAnyText || !isMessage {
		return nil
	}
	return run.Fail(run.EffectMissing, "The download “%s” is a short text, where it was a table when it was taught.", download.Name).Advise(run.TeachAgain)
}

const longestMessageLines = 5

var separators = []rune{',', ';', '\t', '|'}

func linesOf(head []byte) []string { return strings.Split(strings.TrimSpace(string(head)), "\n") }

// columnsOf returns the columns of a table in plain text, whose first two lines have as many fields. It is 0 for any other file.
func columnsOf(head []byte) (columns int) {
	lines := linesOf(head)
	if fileKind(head) != plainText || len(lines) < 2 {
		return 0
	}
	for _, separator := range separators {
		if fields := fieldsIn(lines[0], separator); fields > 1 && fields == fieldsIn(lines[1], separator) {
			columns = max(columns, fields)
		}
	}
	return columns
}

func fieldsIn(line string, separator rune) int {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = separator, true
	fields, _ := reader.Read() // a line that cannot be read has none
	return len(fields)
}

func checkDownload(download observed.Download) error {
	switch {
	case download.TooLarge:
		return run.Fail(run.TooLarge, "“%s” is over the limit of %d downloads of %d MB each.", download.Name, observed.MaxDownloads, observed.MaxDownloadBytes>>20)
	case download.Failed:
		return run.Fail(run.SiteUnreachable, "The download of “%s” broke off.", download.Name)
	case !download.Ended:
		return wait.ForSite(say.Textf("the download to finish"), run.SiteUnreachable, "The download of “%s” did not finish in time.", download.Name)
	case download.Head == nil:
		return NeedsDownloads
	case fileKind(download.Head) == "":
		return run.Fail(run.EffectMissing, "The download “%s” is empty.", download.Name)
	case fileKind(download.Head) == webPage && slices.Contains(neverPages, strings.ToLower(path.Ext(download.Name))):
		return run.Fail(run.EffectMissing, "The download “%s” is a web page, and not what its name says.", download.Name)
	}
	return nil
}
