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
	{"comment and final newline", sshKey + " me@example.com, laptop\r\n", sshKey, same},
	{"a byte order mark", "\uFEFF" + sshKey, sshKey, same},
	{"tabs", " " + strings.Replace(sshKey, " ", "\t ", 1) + "\tme", sshKey + " you", same},
	{"another key with the same comment", sshKey + " me", otherSSHKey + " me", differs},
	{"a second key is no comment", sshKey + " me\n" + otherSSHKey, sshKey, differs},
	{"options restrict the key", "no-pty " + sshKey, sshKey, differs},
	{"options are no type and key", `command="echo abcd e" ` + sshKey, `command="echo abcd e" ` + otherSSHKey, differs},
}

func TestSSHPublicKey(t *testing.T) {
	checkPairs(t, normalize.SSHPublicKey{}, sshPublicKeyCases)
	checkUnreadable(t, normalize.SSHPublicKey{}, []unreadable{
		{"two keys", sshKey + "\n" + otherSSHKey, "one line"},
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
