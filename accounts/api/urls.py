from django.urls import path

from accounts.api import views

urlpatterns = [path("me/export/", views.export, name="api-export")]
