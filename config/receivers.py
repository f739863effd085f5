from django.db.backends.signals import connection_created

from config.stores import fitness

connection_created.connect(fitness.check_first_connection)
