package skill

import (
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// MaxURLLength bounds an address, in bytes.
const MaxURLLength = 8000

var (
	hostName   = regexp.MustCompile(`^[a-z0-9_](?:[a-z0-9_.-]{0,251}[a-z0-9_])?$`)
	plainRoute = regexp.MustCompile(`^!?/[^=&]*(?:\?.*)?$`)
	urlInText  = regexp.MustCompile(`(?i)\bhttps?://[^\s\pZ"“”«»<>「」『』（）。，、；！？]+`)
	hasScheme  = regexp.MustCompile(`^[A-Za-z][\w+.-]*://`)
)

// ParseHost returns the host of a name or an address: lower case, without user info, and with its port unless that is 80 or 443.
func ParseHost(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return "", fault.Invalid("host", "is empty; give a site's name, such as shop.example.com")
	}
	if !hasScheme.MatchString(text) {
		text = "http://" + text
	}
	if address, err := url.Parse(text); err == nil {
		if host, ok := hostOf(address); ok {
			return host, nil
		}
	}
	return "", fault.Invalid("host", "is not a site's name and port, such as shop.example.com:8443")
}

// HostOf returns the host of an address, or "" if it has none.
func HostOf(address string) string {
	parsed, err := url.Parse(placeholder.ReplaceAllString(address, "x"))
	if err != nil {
		return ""
	}
	host, _ := hostOf(parsed)
	return host
}

func hostOf(address *url.URL) (string, bool) {
	name := strings.TrimSuffix(norm.NFC.String(strings.ToLower(address.Hostname())), ".")
	if ascii, err := idna.Punycode.ToASCII(name); err == nil {
		name = ascii
	}
	if ip, err := netip.ParseAddr(name); err == nil && ip.Is6() && ip.Zone() == "" {
		name = "[" + ip.String() + "]"
	} else if !hostName.MatchString(name) {
		return "", false
	}
	if address.Port() == "" {
		return name, true
	}
	port, err := strconv.ParseUint(address.Port(), 10, 16)
	if err != nil || port == 0 {
		return "", false
	}
	if port == 80 || port == 443 {
		return name, true
	}
	return name + ":" + strconv.FormatUint(port, 10), true
}

// CheckURL refuses anything but a whole http or https address.
func CheckURL(field, address string) error {
	scheme, rest, _ := strings.Cut(address, "://")
	switch scheme = strings.ToLower(scheme); {
	case len(address) > MaxURLLength:
		return fault.Invalid(field, "is longer than %d characters", MaxURLLength)
	case scheme != "http" && scheme != "https":
		return fault.Invalid(field, "must begin with http:// or https://")
	case HostOf(address) == "":
		return fault.Invalid(field, "is not a valid address, such as https://shop.example.com/orders")
	case strings.Contains(authority(rest)[strings.LastIndex(authority(rest), "@")+1:], "{{"):
		return fault.Invalid(field, "cannot have a placeholder in its host")
	}
	return nil
}

func authority(afterScheme string) string {
	if end := strings.IndexAny(afterScheme, "/?#"); end >= 0 {
		return afterScheme[:end]
	}
	return afterScheme
}

// splitOrigin cuts an address after its scheme, user info and host.
func splitOrigin(address string) (origin, rest string) {
	scheme, after, ok := strings.Cut(address, "://")
	if !ok {
		return "", address
	}
	end := len(scheme) + len("://") + len(authority(after))
	return address[:end], address[end:]
}

// CleanURL drops an address's user info, and its fragment unless that is a plain route such as #/new.
func CleanURL(address string) string {
	origin, rest := splitOrigin(dropFragment(address))
	if at := strings.LastIndex(origin, "@"); at >= 0 {
		origin = origin[:strings.Index(origin, "://")+len("://")] + origin[at+1:]
	}
	return origin + rest
}

func dropFragment(address string) string {
	before, fragment, _ := strings.Cut(address, "#")
	if !plainRoute.MatchString(fragment) {
		return before
	}
	// A sign-in often returns to a route with its token in the route's query.
	if route, query, ok := strings.Cut(fragment, "?"); ok && secret.RedactCredentials("?"+query) != "?"+query {
		return before + "#" + route
	}
	return address
}

// FirstURL returns the first address in a task, or "".
func FirstURL(task string) string {
	return trimURL(urlInText.FindString(task))
}

// HostsIn returns the host of each address in a task.
func HostsIn(task string) []string {
	var hosts []string
	for _, address := range urlInText.FindAllString(task, -1) {
		if host := HostOf(trimURL(address)); host != "" {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// trimURL removes the sentence's punctuation from the end of an address.
func trimURL(address string) string {
	for {
		trimmed := strings.TrimRight(address, sentenceMarks+"'’′")
		if strings.HasSuffix(trimmed, ")") && !strings.Contains(trimmed, "(") {
			trimmed = trimmed[:len(trimmed)-1]
		}
		if trimmed == address {
			return address
		}
		address = trimmed
	}
}
