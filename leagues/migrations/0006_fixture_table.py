from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leagues", "0005_fill_what_real_use_needs")]

    operations = [migrations.RenameModel("Table", "FixtureTable")]
