package sdkprovider

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func stringElem() *schema.Schema { return &schema.Schema{Type: schema.TypeString} }

func getStringSet(d *schema.ResourceData, key string) []string {
	var texts []string
	for _, element := range d.Get(key).(*schema.Set).List() {
		texts = append(texts, element.(string))
	}
	return texts
}

func getStringMap(d *schema.ResourceData, key string) map[string]string {
	texts := map[string]string{}
	for name, element := range d.Get(key).(map[string]any) {
		texts[name] = element.(string)
	}
	return texts
}

func setAll(d *schema.ResourceData, values map[string]any) error {
	var err error
	for key, value := range values {
		err = errors.Join(err, d.Set(key, value))
	}
	return err
}
