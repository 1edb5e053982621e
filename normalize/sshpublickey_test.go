package normalize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

const (
	sshKey      = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g"
	otherSSHKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8h"
)

var sshPublicKeyCases = []pair[string]{
	{"comment and final newline", sshKey + " me@example.com, laptop\r\n", sshKey, oneWay},
	{"a byte order mark", "\uFEFF" + sshKey, sshKey, same},
	{"tabs", " " + strings.Replace(sshKey, " ", "\t ", 1) + "\tme", sshKey + " me", same},
	{"a comment may name the user", sshKey + " me", sshKey + " you", consistentOnly},
	{"another key with the same comment", sshKey + " me", otherSSHKey + " me", differs},
	{"a second key is no comment", sshKey + " me\n" + otherSSHKey, sshKey, differs},
	{"options restrict the key", "no-pty " + sshKey, sshKey, differs},
	{"options are no type and key", `command="echo abcd e" ` + sshKey, `command="echo abcd e" ` + otherSSHKey, differs},
}

func TestSSHPublicKey(t *testing.T) {
	checkPairs(t, normalize.SSHPublicKey{}, sshPublicKeyCases)
	checkPairs(t, normalize.SSHPublicKey{IgnoreComment: true}, []pair[string]{
		{"any comment", sshKey + " me", sshKey + " you", same},
		{"another key", sshKey, otherSSHKey, differs},
	})
	checkValid(t, normalize.SSHPublicKey{}, sshKey, sshKey+"\n"+otherSSHKey, "no-pty "+sshKey,
		"---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n---- END SSH2 PUBLIC KEY ----\n")
	checkUnreadable(t, normalize.SSHPublicKey{}, []unreadable{
		{"a private key", "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA", "public key"},
		{"type alone", "ssh-ed25519", "followed by a key"},
		{"key of another type", strings.Replace(sshKey, "ed25519", "rsa", 1), "of that type"},
	})
}

func FuzzSSHPublicKey(f *testing.F) { fuzzRule(f, normalize.SSHPublicKey{}, sshPublicKeyCases) }

func ExampleSSHPublicKey() {
	rule := normalize.SSHPublicKey{}
	key := "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g"
	fmt.Println(rule.Satisfied(key+" me@example.com\n", key))
	fmt.Println(rule.Satisfied("no-pty "+key, key))
	// Output:
	// true
	// false
}
