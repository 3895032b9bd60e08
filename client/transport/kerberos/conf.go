package kerberos

import (
	"cmp"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/oiweiwei/gokrb5.fork/v9/config"
	"github.com/oiweiwei/gokrb5.fork/v9/iana/etypeID"
)

// profile is krb5.conf: the values under each path, such as "realms/EXAMPLE.COM/kdc", in the order read.
// The library's own reader knows no includes, and fails on values that current systems ship.
type profile map[string][]string

func readProfile(getenv func(string) string) profile {
	p := profile{}
	for _, path := range filepath.SplitList(cmp.Or(getenv("KRB5_CONFIG"), "/etc/krb5.conf")) {
		p.read(path, 0)
	}
	return p
}

// includable are the names that MIT Kerberos reads from an included folder.
var includable = regexp.MustCompile(`^([\w-]+|[^.].*\.conf)$`)

// read passes over a file that is missing, as the KDC may be found through DNS.
func (p profile) read(path string, depth int) {
	const deepest = 5
	content, err := os.ReadFile(path)
	if err != nil || depth > deepest {
		return
	}
	var place []string
	for line := range strings.Lines(string(content)) {
		line = strings.TrimSpace(line)
		word, rest, _ := strings.Cut(line, " ")
		key, value, assigns := strings.Cut(line, "=")
		key, value, rest = strings.TrimSpace(key), strings.TrimSpace(value), strings.TrimSpace(rest)
		switch {
		case line == "" || line[0] == '#' || line[0] == ';':
		case word == "include":
			p.read(rest, depth+1)
		case word == "includedir":
			entries, _ := os.ReadDir(rest)
			for _, entry := range entries {
				if includable.MatchString(entry.Name()) {
					p.read(filepath.Join(rest, entry.Name()), depth+1)
				}
			}
		case line[0] == '[':
			section, _, _ := strings.Cut(line[1:], "]")
			place = []string{section}
		case line[0] == '}' && len(place) > 1:
			place = place[:len(place)-1]
		case assigns && (value == "{" || value == ""):
			place = append(place, key)
		case assigns:
			name := strings.Join(place, "/") + "/" + key
			p[name] = append(p[name], strings.Trim(value, `"`))
		}
	}
}

// setting is the first value given, which is the one that counts.
func (p profile) setting(key string) string { return cmp.Or(p["libdefaults/"+key]...) }

func (p profile) switchedOff(key string) bool {
	return slices.Contains([]string{"false", "no", "n", "off", "0"}, strings.ToLower(p.setting(key)))
}

func (p profile) config() *config.Config {
	c := config.New()
	defaults := &c.LibDefaults
	defaults.DefaultRealm = p.setting("default_realm")
	defaults.DNSLookupKDC = !p.switchedOff("dns_lookup_kdc")
	if limit, err := strconv.Atoi(p.setting("udp_preference_limit")); err == nil {
		defaults.UDPPreferenceLimit = max(limit, 1)
	}
	defaults.DefaultTGSEnctypeIDs = []int32{
		etypeID.AES256_CTS_HMAC_SHA1_96, etypeID.AES128_CTS_HMAC_SHA1_96,
		etypeID.AES256_CTS_HMAC_SHA384_192, etypeID.AES128_CTS_HMAC_SHA256_128,
		etypeID.DES3_CBC_SHA1_KD, etypeID.RC4_HMAC,
	}
	for name, values := range p {
		switch path := strings.Split(name, "/"); {
		case len(path) == 2 && path[0] == "domain_realm":
			c.DomainRealm[strings.ToLower(path[1])] = values[0]
		case len(path) == 3 && path[0] == "realms" && path[2] == "kdc":
			realm := config.Realm{Realm: path[1]}
			for kdc := range strings.FieldsSeq(strings.Join(values, " ")) {
				kdc = strings.TrimPrefix(strings.TrimPrefix(kdc, "tcp/"), "udp/")
				if _, _, err := net.SplitHostPort(kdc); err != nil {
					kdc = net.JoinHostPort(strings.Trim(kdc, "[]"), "88")
				}
				realm.KDC = append(realm.KDC, kdc)
			}
			c.Realms = append(c.Realms, realm)
		}
	}
	return c
}
